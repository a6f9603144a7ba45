import base from './jest.config.mjs';

// the tests against a real Gitea; scripts/testServers.mjs installs what they need, and starts them
export default {
  ...base,
  testMatch: ['<rootDir>/__tests__/servers/**/*.test.ts'],
  testPathIgnorePatterns: [],
  testTimeout: 900_000,
  // each file starts its Gitea on the same port
  maxWorkers: 1,
};
