import base from './jest.config.mjs';

// the tests that run real agents; `AGENTS=codex,gemini` limits which
export default {
  ...base,
  testMatch: ['<rootDir>/__tests__/clients/**/*.test.ts'],
  testPathIgnorePatterns: [],
  globalSetup: '<rootDir>/__tests__/clients/harness/setUp.ts',
  testTimeout: 300_000,
  // one agent keeps more than one core busy
  maxWorkers: '50%',
};
