import { splitList } from '../support/text';

/** a package.json script that calls rhachet */
export interface RhachetScript {
  script: string;
  /** as `role` or `repo/role` */
  roles: string[];
  /** it runs rhachet's own hook sync, which undoes some of our repairs */
  rewritesHooks: boolean;
}

// a full shell parser would cost a sixth of a check's time, and scripts are one-liners
const TOKEN = /#.*|\d*[<>]+&?\s*[^\s;&|()]*|[;&|()\n]+|(?:"[^"]*"|'[^']*'|[^\s;&|()<>"'])+/g;

const splitCommands = (script: string): string[][] => {
  const commands: string[][] = [[]];
  for (const token of script.match(TOKEN) ?? []) {
    if (/^[;&|()\n]/.test(token)) commands.push([]);
    else if (!/^(#|\d*[<>])/.test(token)) commands.at(-1)?.push(token.replace(/["']/g, ''));
  }
  return commands;
};

const valuesOf = (args: string[], flag: string): string[] => {
  const values: string[] = [];
  let isOpen = false;
  for (const arg of args.flatMap((word) =>
    word.startsWith(`${flag}=`) ? [flag, word.slice(flag.length + 1)] : word,
  )) {
    if (arg.startsWith('--')) isOpen = arg === flag;
    // only the shell knows what a variable holds
    else if (isOpen && !/[$`%]/.test(arg)) values.push(...splitList(arg).filter((value) => value[0] !== '-'));
  }
  return values;
};

const rolesOf = (args: string[]): string[] => {
  // `+role` adds a role and `-role` takes one away; `role::subject` boots a part of it, with all its hooks
  if (args[0] === 'init') return valuesOf(args, '--roles').map((role) => role.replace(/^\+|::.*/g, ''));
  if (args[0] !== 'roles' || args[1] !== 'link') return [];
  const [repo] = valuesOf(args, '--repo');
  // `.this` is rhachet's name for the repository's own roles, which no package provides
  return repo === '.this' ? [] : valuesOf(args, '--role').map((role) => (repo ? `${repo}/${role}` : role));
};

// after these, the call is only text, or runs in another package
const NOT_HERE = /^(echo|printf|workspaces?|(--filter|-F|--dir|-C|--cwd|--workspace|--prefix)(=.*)?)$/;

/** the arguments of each call of rhachet, up to a `cd`, after which a script works on another project */
const rhachetCallsIn = (script: string): string[][] => {
  const commands = splitCommands(script);
  const cd = commands.findIndex(([name]) => name === 'cd');
  return commands.slice(0, cd < 0 ? undefined : cd).flatMap((words) => {
    const at = words.findIndex((word) => /(^|\/)(rhachet|rhx)(@\S+)?$/.test(word));
    return at < 0 || words.slice(0, at).some((word) => NOT_HERE.test(word))
      ? []
      : [words.slice(at + 1).filter((word) => word !== '--')];
  });
};

export const readRhachetScripts = (scripts: Record<string, string>): RhachetScript[] =>
  Object.entries(scripts).flatMap(([script, text]) => {
    const calls = /rhachet|rhx/.test(text) ? rhachetCallsIn(text) : [];
    const rewritesHooks = calls.some(
      (args) =>
        args[0] === 'upgrade' || (args[0] === 'init' && args.some((arg) => /^--hooks(=|$)/.test(arg))),
    );
    return calls.length > 0 ? [{ script, roles: calls.flatMap(rolesOf), rewritesHooks }] : [];
  });

const RUNS_OUR_SYNC = /rhachet-hooks\S* (sync|init [^&|;]*--hooks)/;

/** the scripts after which rhachet's placement stands, because nothing runs our sync */
export const findScriptsWithoutSync = (scripts: Record<string, string>): string[] =>
  readRhachetScripts(scripts)
    .filter(
      ({ script, rewritesHooks }) =>
        rewritesHooks && !RUNS_OUR_SYNC.test(`${scripts[script]}; ${scripts[`post${script}`]}`),
    )
    .map(({ script }) => script);
