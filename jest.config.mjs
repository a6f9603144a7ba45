export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  // these need the real agents and servers: `npm run test:clients` and `npm run test:servers`
  testPathIgnorePatterns: ['<rootDir>/__tests__/clients/', '<rootDir>/__tests__/servers/'],
  modulePathIgnorePatterns: ['<rootDir>/examples/', '<rootDir>/dist/'],
  globalSetup: '<rootDir>/__tests__/support/bundleFirst.mjs',
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '^.+\\.ts$': ['@swc/jest', { jsc: { experimental: { keepImportAttributes: true } } }] },
  testTimeout: 120_000,
  // most of a test's time goes to the processes that it starts
  maxWorkers: '100%',
};
