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
