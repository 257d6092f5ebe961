import { readFileSync } from 'node:fs';
import { parseDocument, type YAMLSeq } from 'yaml';
import { bundleFile } from '../../common/bundle.js';
import type { Toolchain } from './toolchains.js';

export const WORKFLOW_FILE = '.github/workflows/greenroom.yml';
/** As the example names the Action. */
export const UNKNOWN_ACTION = 'OWNER/greenroom@v1';

const LANGUAGE_STEPS: Record<Toolchain['language'], object> = {
  node: { uses: 'actions/setup-node@v6', with: { 'node-version': 24 } },
  python: { uses: 'actions/setup-python@v6', with: { 'python-version': '3.13' } },
};

export interface WorkflowNeeds {
  action: string;
  defaultBranch: string;
  toolchains: Toolchain[];
  /** The variables that hold keys. Each is read from the secret of the same name. */
  secrets: string[];
}

/** The basic example, comments and all, fitted to a repository. */
export function workflowText({ action, defaultBranch, toolchains, secrets }: WorkflowNeeds): string {
  const document = parseDocument(readFileSync(bundleFile('..', 'examples', 'workflows', 'basic.yml'), 'utf8'));
  document.setIn(['on', 'push', 'branches', 0], defaultBranch);
  const steps = document.getIn(['jobs', 'evaluate', 'steps']) as YAMLSeq;
  const installs = toolchains.flatMap(({ language, install, folder }) => [
    LANGUAGE_STEPS[language],
    { run: install, 'working-directory': folder || undefined },
  ]);
  steps.items.splice(-1, 0, ...installs.map((step) => document.createNode(step)));

  const last = steps.items.length - 1;
  steps.setIn([last, 'uses'], action);
  steps.setIn([last, 'env'], Object.fromEntries(secrets.map((name) => [name, `\${{ secrets.${name} }}`])));
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
