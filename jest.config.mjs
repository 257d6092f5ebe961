import { availableParallelism } from 'node:os';

// The tests in these folders need programs that `.ci/run` installs: act, a browser, Python libraries, model servers.
const folder = process.env.TEST_FOLDER;

export default {
  roots: [folder ? `test/${folder}` : 'test'],
  testPathIgnorePatterns: folder ? [] : ['/test/system/', '/test/model/'],
  testMatch: ['**/*.test.ts'],
  testTimeout: 60_000,
  // Part of a test's time is spent waiting for a process or a server.
  maxWorkers: availableParallelism() + 1,
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.tsx?$': ['@swc/jest', { jsc: { target: 'es2023' } }] },
  setupFilesAfterEnv: ['<rootDir>/test/support/setup.mjs'],
};
