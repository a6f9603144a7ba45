/** This leaves room for a large monorepo's lockfile. */
export const MAX_FILE_BYTES = 32 * 1024 * 1024;
/** 30,000 hooks make a config of about 7 MB, with 150,000 values. */
export const MAX_JSON_LENGTH = 16 * 1024 * 1024;
export const MAX_JSON_VALUES = 1_000_000;
export const MAX_JSON_DEPTH = 100;
/** A timer of Node's, which the agents use too, overflows at 24.8 days. */
export const MAX_HOOK_SECONDS = 20 * 86_400;
