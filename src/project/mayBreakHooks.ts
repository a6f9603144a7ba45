import { readdirSync, readlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Hook } from './Hook';
import type { Project } from './Project';

const NAME = /[\w.@+-]+/g;
const FOLDER = /(?<![\w$.-])[\w.-]+(\/[\w.-]+)*(?=\/)/g;

/** A config or a script may be a link to a file of another name. */
const listLinkTargets = (folder: string): string[] => {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      entry.isSymbolicLink() ? readlinkSync(join(folder, entry.name)) : [],
    );
  } catch {
    return [];
  }
};

/**
 * .what = Whether a change to some files, by their paths from the project, could break a hook.
 * .why = Nearly no commit does, and this tells so without loading the shell parser.
 */
export const mayBreakHooks = async ({
  project,
  paths,
}: {
  project: Project;
  paths: string[];
}): Promise<boolean> => {
  const configs = await project.listConfigs();
  // A manifest decides which files are read.
  if (paths.some((path) => /(^|\/)(plugin|marketplace|gemini-extension)\.json$/.test(path))) return true;
  const folders = new Set(configs.map(({ spec }) => posix.dirname(spec.path)));
  // Behind a linked folder, a config has its usual name at another path.
  const names = new Set([
    ...configs.map(({ spec }) => posix.basename(spec.path)),
    '.gitignore',
    '.gitmodules',
  ]);
  if (paths.some((path) => folders.has(posix.dirname(path)) || names.has(posix.basename(path)))) return true;

  const hooks = await project.hooks();
  const wordsOf = ({ name, fields }: Hook): string => `${name} ${fields.args ?? ''} ${fields.cwd ?? ''}/`;
  // What a script loads lies, as a rule, in or below its own folder.
  const homes = new Set(
    hooks.flatMap((hook) =>
      (wordsOf(hook).match(FOLDER) ?? []).map((folder) => posix.join(hook.scope?.folder ?? '.', folder)),
    ),
  );
  if ([...homes].some((home) => paths.some((path) => path.startsWith(`${home}/`)))) return true;

  const text = hooks.map(wordsOf).join(' ');
  const inUse = configs.flatMap(({ state, file }) => (state === 'absent' ? [] : posix.dirname(file)));
  const targets = [...new Set([...inUse, ...(text.match(FOLDER) ?? [])])].flatMap((folder) =>
    listLinkTargets(join(project.root, folder)),
  );
  // A fault names the file that a manifest lacks.
  const faults = configs.flatMap((config) => config.faults.map(({ message }) => message));
  const named = new Set([text, ...targets, ...faults].join(' ').toLowerCase().match(NAME));
  // A name with other characters is matched by its parts.
  return paths.some((path) =>
    (posix.basename(path).toLowerCase().match(NAME) ?? []).every((part) => named.has(part)),
  );
};
