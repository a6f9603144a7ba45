import { splitList } from '../support/text';

/** This is a package.json script that calls rhachet. */
export interface RhachetScript {
  script: string;
  /** Each is `role` or `repo/role`. */
  roles: string[];
  /** It runs rhachet's own hook sync, which undoes some of our repairs. */
  rewritesHooks: boolean;
  /** No sync of ours follows that, so rhachet's placement stands. */
  lacksSync: boolean;
}

const valuesOf = (args: string[], flag: string): string[] => {
  const values: string[] = [];
  let isOpen = false;
  for (const arg of args.flatMap((word) =>
    word.startsWith(`${flag}=`) ? [flag, word.slice(flag.length + 1)] : word,
  )) {
    if (arg.startsWith('--')) isOpen = arg === flag;
    // Only the shell knows what a variable holds.
    else if (isOpen && !/[$`%]/.test(arg)) values.push(...splitList(arg).filter((value) => value[0] !== '-'));
  }
  return values;
};

const rolesOf = (args: string[]): string[] => {
  // `+role` adds a role and `-role` takes one away. `role::subject` boots a part of it, with all its hooks.
  if (args[0] === 'init') return valuesOf(args, '--roles').map((role) => role.replace(/^\+|::.*/g, ''));
  if (args[0] !== 'roles' || args[1] !== 'link') return [];
  const [repo] = valuesOf(args, '--repo');
  // `.this` is rhachet's name for the repository's own roles, which no package provides.
  return repo === '.this' ? [] : valuesOf(args, '--role').map((role) => (repo ? `${repo}/${role}` : role));
};

// After these, the call is only text, or runs in another package.
const NOT_HERE = /^(echo|printf|workspaces?|(--filter|-F|--dir|-C|--cwd|--workspace|--prefix)(=.*)?)$/;

/** Gives the arguments of each call of rhachet. After a `cd`, a script works on another project. */
const rhachetCallsIn = (commands: string[][]): string[][] => {
  const cd = commands.findIndex(([name]) => name === 'cd');
  return commands.slice(0, cd < 0 ? undefined : cd).flatMap((words) => {
    const at = words.findIndex((word) => /(^|\/)(rhachet|rhx)(@\S+)?$/.test(word));
    return at < 0 || words.slice(0, at).some((word) => NOT_HERE.test(word))
      ? []
      : [words.slice(at + 1).filter((word) => word !== '--')];
  });
};

const MAY_CALL_RHACHET = /(?<![\w:.-])(rhachet|rhx)(@\S+)?["']?\s.*\b(init|link|upgrade)\b/s;
const RUNS_OUR_SYNC = /rhachet-hooks\S* (sync|init [^&|;]*--hooks)/;

/** Roles may not import the shell reader, so their caller hands in its `listWords`. */
export type ListWords = (script: string) => string[][];

/** .what = Finds the scripts that call rhachet. */
export const readRhachetScripts = (input: {
  scripts?: Record<string, string>;
  listWords: ListWords;
}): RhachetScript[] => {
  const { scripts = {}, listWords } = input;
  const found: RhachetScript[] = [];
  for (const [script, text] of Object.entries(scripts)) {
    const calls = MAY_CALL_RHACHET.test(text) ? rhachetCallsIn(listWords(text)) : [];
    const rewritesHooks = calls.some(
      (args) =>
        args[0] === 'upgrade' || (args[0] === 'init' && args.some((arg) => /^--hooks(=|$)/.test(arg))),
    );
    const lacksSync = rewritesHooks && !RUNS_OUR_SYNC.test(`${text}; ${scripts[`post${script}`]}`);
    if (calls.length > 0) found.push({ script, roles: calls.flatMap(rolesOf), rewritesHooks, lacksSync });
  }
  return found;
};
