import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';

/** Runs TypeScript that imports from the repository's root, and gives what it exports. */
export const loadSource = (contents) => {
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    packages: 'external',
    platform: 'node',
    write: false,
  }).outputFiles;
  const module = {};
  new Function('module', 'require', text)(module, createRequire(import.meta.url));
  return module.exports;
};
