// dist/loader.js, through which every entry of the package shares one instance of each module.
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findCacheFile } from '../support/cache';
import { keepBytecode } from './bytecodeCache';
import { openModules } from './openModules';

declare const BUILD_ID: string;

const FILE = join(__dirname, 'modules.txt');

const modules = openModules(
  { module, file: join(__dirname, 'cli.js'), importModule: (url) => import(url) },
  // A checkout of the package may have turned its line ends into CRLF.
  { name: 'dist', readText: () => readFileSync(FILE, 'utf8').replaceAll('\r\n', '\n') },
);

export const load = (entry: string, { keepsBytecode }: { keepsBytecode: boolean }): object => {
  if (keepsBytecode)
    modules.evaluate = keepBytecode({
      cacheFolder: dirname(findCacheFile({ root: dirname(__dirname), name: 'code' })),
      name: 'dist',
      // With the file's date, a patch to the installed package takes effect.
      build: `${BUILD_ID}-${statSync(FILE).mtimeMs}`,
    });
  return Object.defineProperty(modules.load<object>(entry), '__esModule', { value: true });
};
