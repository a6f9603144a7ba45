import { pathToFileURL } from 'node:url';
import { resolve } from 'import-meta-resolve';

/** for the packages that `require` cannot load: those that await, or that export only to `import` */
export const importEsmPackage = (input: { specifier: string; importer: string }): Promise<object> =>
  import(resolve(input.specifier, pathToFileURL(input.importer).href));
