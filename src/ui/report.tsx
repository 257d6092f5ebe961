import type { JSX } from 'preact';
import { own } from '../common/collections.js';
import type { Contents } from '../report/html-data.js';
import { type Archive, opener } from './archive.js';
import { mount } from './parts/shell.js';
import { RunPage } from './report/run-page.js';
import { useRoute } from './route.js';

/** The entry of `report.html`. See `report/html-data.ts` for what the page holds. */

const blocks = [...document.querySelectorAll('script[type="application/json"]')];
const contents: Contents = JSON.parse(blocks.at(-1)?.textContent ?? '');

const archive: Archive = {
  digests: contents.digests.sort((a, b) => b.startedAt.localeCompare(a.startedAt)),
  holds: (id) => Object.hasOwn(contents.blocks, id),
  open: opener(async (id) => {
    const range = own(contents.blocks, id);
    if (!range) throw new Error(`This file does not hold the run ${id}. Pick another batch above.`);
    const [run, ...cases] = blocks.slice(...range).map(({ textContent }) => JSON.parse(textContent));
    return { ...run, cases: cases.flat() };
  }),
};

function Report(): JSX.Element {
  const route = useRoute();
  return <RunPage archive={archive} route={route} runId={route.run ?? contents.current} />;
}

mount(<Report />);
