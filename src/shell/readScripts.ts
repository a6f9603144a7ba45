import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Package {
  folder: string;
  name?: unknown;
  scripts?: Record<string, unknown>;
}

/** Gives undefined where there is no package.json, or one that no package manager could read either. */
export const readPackage = (folder: string): Package | undefined => {
  try {
    return { ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8').trim()), folder };
  } catch {
    return undefined;
  }
};

export const findPackage = (folder: string): Package | undefined =>
  readPackage(folder) ?? (dirname(folder) === folder ? undefined : findPackage(dirname(folder)));

/** Test scripts may reset their own database, so they are not judged. */
export const isTestScript = (name: string): boolean =>
  /(?:^|[:_-]|^pre|^post)(?:tests?|e2e)(?:$|[:_-])/.test(name);

/** Lists what `npm run <name>` runs, in order. It is empty if the package has no such script. */
export const scriptsFor = (name: string, { scripts }: Package): { name: string; code: string }[] =>
  (typeof scripts?.[name] === 'string' ? [`pre${name}`, name, `post${name}`] : []).flatMap((name) => {
    const code = scripts?.[name];
    return typeof code === 'string' ? [{ name, code }] : [];
  });
