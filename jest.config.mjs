import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// Tests that run the product in their own process must not save files into the developer's state folder.
const state = join(tmpdir(), `rhachet-hooks-test-state-${process.pid}`);
process.env.XDG_STATE_HOME = state;
process.on('exit', () => rmSync(state, { recursive: true, force: true }));

export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  // these need the real agents, servers or Windows, and each has a script of its own
  testPathIgnorePatterns: ['<rootDir>/__tests__/(clients|servers|windows)/'],
  modulePathIgnorePatterns: ['<rootDir>/examples/', '<rootDir>/dist/'],
  globalSetup: '<rootDir>/__tests__/harness/bundleFirst.mjs',
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '^.+\\.ts$': ['@swc/jest', { jsc: { experimental: { keepImportAttributes: true } } }] },
  testTimeout: 120_000,
  // most of a test's time goes to the processes that it starts
  maxWorkers: '100%',
};
