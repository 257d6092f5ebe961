import { availableParallelism } from 'node:os';

export default {
  // System tests need programs that `.ci/run` installs: act, a browser, Python libraries.
  roots: [process.env.TEST_SYSTEM ? 'test/system' : 'test'],
  testPathIgnorePatterns: process.env.TEST_SYSTEM ? [] : ['/test/system/'],
  testMatch: ['**/*.test.ts'],
  testTimeout: 60_000,
  // Part of a test's time is spent waiting for a process or a server.
  maxWorkers: availableParallelism() + 1,
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.tsx?$': ['@swc/jest', { jsc: { target: 'es2023' } }] },
  setupFilesAfterEnv: ['<rootDir>/test/support/setup.mjs'],
};
