// A file of its own, so that the resolver loads only where `require` has failed.
import { pathToFileURL } from 'node:url';
import { resolve } from 'import-meta-resolve';

interface Import {
  specifier: string;
  importer: string;
}

/** the URL that an `import` means, whether or not a file is there */
export const resolveAsEsm = ({ specifier, importer }: Import): string =>
  resolve(specifier, pathToFileURL(importer).href);

/** for the packages that `require` cannot load: those that await, or that export only to `import` */
export const importEsmPackage = (input: Import): Promise<object> => import(resolveAsEsm(input));
