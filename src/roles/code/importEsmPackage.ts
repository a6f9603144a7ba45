import { pathToFileURL } from 'node:url';
import { resolve } from 'import-meta-resolve';

interface Import {
  specifier: string;
  importer: string;
}

/** Gives the URL that an `import` means, whether or not a file is there. */
export const resolveAsEsm = ({ specifier, importer }: Import): string =>
  resolve(specifier, pathToFileURL(importer).href);

/** Loads a package that `require` cannot: one that awaits, or that exports only to `import`. */
export const importEsmPackage = (input: Import): Promise<object> => import(resolveAsEsm(input));
