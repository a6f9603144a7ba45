import { createRequire } from 'node:module';
import { join } from 'node:path';
import { codeOf } from '../../domain/errors';
import { importEsmPackage } from '../code/importEsmPackage';

/** Gives one export of a CommonJS or ES package. */
export const importFromPackage = async (input: {
  name: string;
  from: string;
  key: string;
}): Promise<unknown> => {
  const importer = join(input.from, 'index.js');
  let exports: Record<string, Record<string, unknown> | undefined>;
  try {
    exports = createRequire(importer)(input.name);
  } catch (error) {
    if (!/^ERR_(REQUIRE_|PACKAGE_PATH_NOT_EXPORTED)/.test(codeOf(error) ?? '')) throw error;
    exports = (await importEsmPackage({ specifier: input.name, importer })) as typeof exports;
  }
  return exports?.[input.key] ?? exports?.default?.[input.key];
};

/** A package is resolved from inside node_modules, so that a project of the same name cannot stand in for it. */
export const resolutionBaseOf = (input: { name: string; installedAt: string }): string =>
  input.installedAt.slice(0, -input.name.length);
