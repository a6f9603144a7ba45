import { realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const EXTENSIONS = ['.ts', '.mts', '.js', '.mjs', '.cts', '.cjs', '.json'];

export const isTypeScript = (file: string): boolean => /\.[cm]?ts$/.test(file);

export const isPath = (specifier: string): boolean =>
  /^(\.\.?([\\/]|$)|file:)/.test(specifier) || isAbsolute(specifier);

const isFile = (path: string): boolean => {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
};

/** Resolves an imported path to a real one by TypeScript's rules, or gives null. */
export const resolveUserFile = (input: { specifier: string; importer: string }): string | null => {
  const { specifier, importer } = input;
  const path = specifier.startsWith('file:')
    ? fileURLToPath(specifier)
    : resolve(dirname(importer), specifier);
  const asSource = path.replace(/\.([cm]?)js$/, '.$1ts');
  const found = [
    // A compiled file that lies beside its source may be out of date.
    ...(isTypeScript(importer) ? [asSource, path] : [path, asSource]),
    ...EXTENSIONS.map((extension) => path + extension),
    ...EXTENSIONS.map((extension) => join(path, `index${extension}`)),
  ].find(isFile);
  return found ? realpathSync.native(found) : null;
};
