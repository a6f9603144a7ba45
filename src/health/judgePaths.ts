import { posix } from 'node:path';
import { asSetting, likely, type Problem } from '../domain/Problem';
import type { Snapshot } from '../domain/Snapshot';
import type { Config, Hook } from '../project/Hook';
import { type ReadCommand, readCommand, type ScriptCall } from '../project/readCommand';
import { isInstalledLater, readScripts, type Script } from '../project/readScripts';
import { dependsOnFolder } from '../shell/dependsOnFolder';
import { rewritePaths } from '../shell/rewritePaths';
import { correctCommand } from './judgeCommand';

/** What decides whether a hook finds its scripts in every folder and every checkout. */
export interface PathContext {
  scripts: Map<string, Script>;
  /** The committed settings keep the shell of these agents at the project's root. */
  staying: Set<string>;
  /** Git ignores these configs, so their hooks are one person's own. */
  ignoredConfigs: Set<string>;
}

export const readPathContext = async (input: {
  snapshot: Snapshot;
  files: Config[];
  scripts: PathContext['scripts'];
}): Promise<PathContext> => {
  const { snapshot, files, scripts } = input;
  const paths = [...scripts.values()].some(isIgnored) ? files.map(({ file }) => file) : [];
  const configs = await readScripts({ snapshot, paths });
  const staying = files.filter(({ agent, document }) => document && agent.followsCd?.unless(document.value));
  return {
    scripts,
    staying: new Set(staying.map(({ agent, scope }) => `${agent.id} ${scope?.folder ?? '.'}`)),
    ignoredConfigs: new Set(paths.filter((path) => isIgnored(configs.get(path)))),
  };
};

const isIgnored = (script: Script | undefined): boolean =>
  script?.state === 'unknown' && script.isIgnored === true;

/** Reads a command as it would run once the agent has entered a subfolder. */
const readAfterCd = (hook: Hook, command: string | null): ReadCommand =>
  readCommand({ ...hook, command, folders: { ...hook.folders, cwd: `${hook.folders.cwd}/~sub` } });

const listLost = (hook: Hook, afterCd: ReadCommand): ScriptCall[] =>
  readCommand(hook).scripts.filter(({ path }) => !afterCd.scripts.some((other) => other.path === path));

// A session starts at the root. Only a compaction or a fresh conversation brings this event after a `cd`.
const firesAtRoot = ({ moment, matcher }: Hook): boolean =>
  moment === 'Setup' || (moment === 'SessionStart' && !/compact|clear/.test(matcher));

const findLost = (hook: Hook, { scripts, staying }: PathContext): ScriptCall[] => {
  const { agent, origin, command, scope } = hook;
  // For the commands of a role, `sync` keeps the shell at the root.
  if (!agent.followsCd || origin !== 'hand-written' || command === null || firesAtRoot(hook)) return [];
  // Most commands are one call from a variable, and are spared a second reading.
  if (/^([\w ]+ )?"?\$\{?\w+_DIR\b[^\s;&|]*$/.test(command)) return [];
  if (staying.has(`${agent.id} ${scope?.folder ?? '.'}`)) return [];
  return listLost(hook, readAfterCd(hook, command)).filter(
    ({ path }) => scripts.get(path)?.state !== 'absent',
  );
};

/** Gives the corrected command. It is a repair where only the paths and the quotes had to change. */
const mend = (hook: Hook, lost: ScriptCall[]): Pick<Problem, 'corrected' | 'repair'> => {
  const { agent, command: from, fields, folders, event } = hook;
  const [root = ''] = agent.rootVariables ?? [];
  if (from === null) return {};
  const paths = lost.map(({ script }) => posix.relative(folders.cwd, script?.path ?? ''));
  if (Array.isArray(fields.args)) {
    const anchor = (word: unknown): unknown =>
      paths.includes(posix.normalize(String(word))) ? `\${${root}}/${posix.normalize(String(word))}` : word;
    return {
      corrected: `${asSetting('command', anchor(from))}, ${asSetting('args', fields.args.map(anchor))}`,
    };
  }
  const to = rewritePaths({ command: from, paths, root, variables: Object.keys(folders.variables) });
  const afterCd = readAfterCd(hook, to);
  if (lost.length > 0 && (listLost(hook, afterCd).length > 0 || dependsOnFolder([{ command: to }])))
    return correctCommand(hook, `cd "\${${root}}" && ${from}`);
  if (afterCd.unquoted || afterCd.syntaxError) return {};
  // An entry with an author is written by a program, which would bring the old one back.
  const isWritable = hook.origin === 'hand-written' && !hook.author && hook.file.endsWith('.json');
  return { ...correctCommand(hook, to), ...(isWritable && { repair: { kind: 'command', event, from, to } }) };
};

const judgeAnchors = (hook: Hook, context: PathContext): Problem[] => {
  const { agent } = hook;
  const lost = findLost(hook, context);
  const unquoted = agent.quotesVariables ? undefined : readCommand(hook).unquoted;
  if (lost.length === 0 && !unquoted) return [];
  const correction = mend(hook, lost);
  return [
    lost[0] &&
      likely(
        'path-relative',
        `${lost[0].path} is named by a relative path, so it is not found once ${agent.name} has run \`cd\``,
        "make the command start from the project's folder",
        correction,
      ),
    unquoted &&
      likely(
        'variable-unquoted',
        `$${unquoted} is not quoted, so the hook fails in a checkout whose path has a space`,
        `write "$${unquoted}"`,
        correction,
      ),
  ].filter((problem) => typeof problem === 'object');
};

// People write such files by hand. What a build makes has another name, or lies in a folder for it.
const SOURCE = /\.((ba|z)?sh|py|rb|pl|php|ps1|[cm]?[jt]s)$/;
const BUILT = /(^|[/.])(dist|build|built|out|target|lib|generated|cache|min|bundle)[/.]/;

const judgeIgnored = (hook: Hook, { scripts, ignoredConfigs }: PathContext, made: string[]): Problem[] =>
  readCommand(hook)
    .scripts.filter(
      ({ path, need }) =>
        isIgnored(scripts.get(path)) &&
        need === 'required' &&
        !ignoredConfigs.has(hook.file) &&
        SOURCE.test(path) &&
        !BUILT.test(path) &&
        !isInstalledLater(path) &&
        !made.some((target) => `/${path}/`.includes(`/${target}/`)),
    )
    .map(({ path }) =>
      likely(
        'script-ignored',
        `git ignores ${path}, so the hook fails in every checkout but its author's`,
        'commit it with `git add --force`, or move the hook into your personal settings',
      ),
    );

/** Finds the scripts that a hook reaches only from one folder, or in one checkout. `made` lists what setup steps write. */
export const judgePaths = (hook: Hook, context: PathContext, made: string[]): Problem[] => [
  ...judgeAnchors(hook, context),
  ...judgeIgnored(hook, context, made),
];
