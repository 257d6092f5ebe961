import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { parseFragment } from 'parse5';

const descendants = (node) => (node.childNodes ?? []).flatMap((child) => [child, ...descendants(child)]);
const attribute = (node, name) => node.attrs?.find((one) => one.name === name)?.value;
const textOf = (node) =>
  descendants(node)
    .map(({ value = '' }) => value)
    .join('');

/** As GitHub makes them: a repeated heading gets a number. */
function anchorsOf(headings) {
  const slugs = headings.map((heading) =>
    textOf(heading)
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

/** A page's anchors, the targets of its links and images, and its blocks of YAML. */
export function readPage(markdown) {
  const html = micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
  const nodes = descendants(parseFragment(html));
  return {
    anchors: [
      ...anchorsOf(nodes.filter(({ tagName }) => /^h\d$/.test(tagName))),
      ...nodes.flatMap((node) => attribute(node, 'id') ?? []),
    ],
    links: nodes.flatMap((node) => attribute(node, 'href') ?? attribute(node, 'src') ?? []),
    yaml: nodes.filter((node) => /^language-ya?ml$/.test(attribute(node, 'class'))).map(textOf),
  };
}
