import type { Implementation } from '../agents/implementation.js';
import type { Cascade } from './cascade.js';
import type { Snapshot } from './project.js';
import type { AssertionTemplate } from './read-assertions.js';
import type { WrittenSuite } from './schema/suite.js';
import type { YamlPlace } from './yaml-place.js';

/** What a suite needs to know of its agent. */
export interface AgentScope {
  name: string;
  folder: string;
  cascade: Cascade;
  /** Absent when the agent's own file is faulty; its suites are checked all the same. */
  implementation?: Implementation;
  requiredParams: string[];
}

/** What a suite hands down to its cases. */
export interface SuiteScope {
  agent: AgentScope;
  name: string;
  place: YamlPlace;
  written: WrittenSuite;
  cascade: Cascade;
  assertions: AssertionTemplate[];
  snapshot?: Snapshot;
  /** Collects the files that the suite names. */
  files: Set<string>;
}
