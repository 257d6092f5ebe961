import { readFileSync } from 'node:fs';
import { parseDocument, type YAMLSeq } from 'yaml';
import type { Language } from '../../changes/manifests.js';
import type { PackageManager } from '../../changes/package-managers.js';
import { bundleFile } from '../../common/bundle.js';

export const WORKFLOW_FILE = '.github/workflows/greenroom.yml';
/** The placeholder for the Action's name in the example workflow. */
export const UNKNOWN_ACTION = 'OWNER/greenroom@v1';

const USUAL_VERSIONS: Record<Language, number | string> = { node: 24, python: '3.13' };

/** What a hosted runner needs before it has each package manager. */
const OBTAIN: Partial<Record<PackageManager['name'], string>> = {
  pnpm: 'corepack enable',
  yarn: 'corepack enable',
  bun: 'npm install --global bun',
  uv: 'pipx install uv',
  poetry: 'pipx install poetry',
};

export interface WorkflowNeeds {
  action: string;
  defaultBranch: string;
  installs: (PackageManager & { build?: string; versionFile?: string })[];
  /** The variables that hold keys. Each is read from the secret of the same name. */
  secrets: string[];
}

/** The basic example, comments and all, fitted to a repository. */
export function workflowText({ action, defaultBranch, installs, secrets }: WorkflowNeeds): string {
  const document = parseDocument(readFileSync(bundleFile('..', 'examples', 'workflows', 'basic.yml'), 'utf8'));
  document.setIn(['on', 'push', 'branches', 0], defaultBranch);
  const steps = document.getIn(['jobs', 'evaluate', 'steps']) as YAMLSeq;
  const added = installs.flatMap(({ name, language, install, folder, build, versionFile }) => {
    const commands = [OBTAIN[name], install, build];
    const version = versionFile
      ? { [`${language}-version-file`]: versionFile }
      : { [`${language}-version`]: USUAL_VERSIONS[language] };
    return [
      { uses: `actions/setup-${language}@v6`, with: version },
      { run: commands.filter(Boolean).join(' && '), 'working-directory': folder || undefined },
    ];
  });
  steps.items.splice(-1, 0, ...added.map((step) => document.createNode(step)));

  const last = steps.items.length - 1;
  steps.setIn([last, 'uses'], action);
  steps.setIn([last, 'env'], Object.fromEntries(secrets.map((name) => [name, `\${{ secrets.${name} }}`])));
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
