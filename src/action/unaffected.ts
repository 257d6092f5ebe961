import { type Footprint, Footprints } from '../changes/footprint.js';
import { isScript } from '../changes/scripts.js';
import type { Tree } from '../changes/tree.js';
import { WORKFLOW_FILE } from '../changes/workflow-variables.js';
import { locateProject } from '../changes/workspace.js';
import { UsageError } from '../common/errors.js';
import { isConfiguration } from '../config/layout.js';
import { loadProject } from '../config/load.js';
import { forkPoint } from '../github/pulls.js';
import { reasonInFiles } from '../run/plan.js';
import type { Step } from './step.js';

/** Whether a newly added file could change what one of base's imports resolves to. */
function mayShadow(footprint: Footprint, tree: Tree, changed: string[]): boolean {
  const isImported = (file: string): boolean =>
    isScript(file) && (footprint.shapesAgent(file) || footprint.shapesSuites(file));
  const isImportable = (file: string): boolean => isScript(file) || /(^|\/)(node_modules\/|package\.json$)/.test(file);
  return changed.some((file) => !tree.has(file) && isImportable(file)) && tree.files.some(isImported);
}

/**
 * Whether it is certain that merging a commit into a branch affects no agent. The agents are read from the branch. Of
 * the commit, only the names of the changed files are read.
 */
export async function affectsNoAgent(step: Step, head: string, branch: string): Promise<boolean> {
  const { repository, directory } = await locateProject(step.workspaceOptions);
  const { tip, mergeBase } = await forkPoint(step.github, branch, head);
  for (const commit of [tip, mergeBase, head]) {
    if (!(await repository.obtain(commit)))
      throw new UsageError(`Commit ${commit} could not be fetched. Check that the job has a checkout step.`);
  }
  const changed = await repository.changedBetween(mergeBase, head);
  if (changed.some((file) => isConfiguration(file) || WORKFLOW_FILE.test(file))) return false;

  const tree = await repository.checkOut(tip);
  // Base may have renamed a changed file, and the merge would then apply the change under the new name.
  const gone = new Set((await repository.changedBetween(mergeBase, tip)).filter((file) => !tree.has(file)));
  if (changed.some((file) => gone.has(file))) return false;

  const source = { root: tree.root, directory, files: tree.files, rootName: repository.name };
  const { project, problems } = await loadProject(source);
  if (problems.length > 0 || project.agents.length === 0) return false;
  const footprints = new Footprints(tree, project.agents);
  for (const agent of project.agents) {
    const footprint = await footprints.of(agent);
    if (reasonInFiles(footprint, changed) || mayShadow(footprint, tree, changed)) return false;
  }
  return true;
}
