import { posix } from 'node:path';
import { claudeCode, registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { needsRuntime } from '../domain/AgentWire';
import { likely, type Problem } from '../domain/Problem';
import type { Snapshot } from '../domain/Snapshot';
import type { ConfigIssue, Hook } from './Hook';
import { judgeCommand, openFolders, type ReadHook, readHook } from './judgeCommand';
import { judgeOverlap, runsIn } from './judgeOverlap';
import { besideConfig, judgeScript, judgeStdin, readsTranscript, type SetupSteps } from './judgeScript';
import { judgeSwitches } from './judgeSwitches';
import { judgeTrigger } from './judgeTrigger';
import { listDeclared, type RoleToJudge } from './listDeclared';
import { type OpenedFile, readCodeHooks, readHookFiles } from './readHookFiles';
import { isInstalledLater, readScripts, type Script, type ScriptSource } from './readScripts';

export interface HealthInput {
  snapshot: Snapshot;
  /** where the scripts are looked up: in the folder, or in the same snapshot of git */
  source: ScriptSource;
  roles: RoleToJudge[];
  /** the ids of the agents that run the roles' hooks */
  bound: string[];
  /** the other agents' configs are left out */
  isBoundOnly: boolean;
  allowBroken: string[];
}

export interface Examination {
  /** declared and hand-written */
  hooks: ReadHook[];
  /** all that stand in the configs, also those that `sync` writes */
  entries: Hook[];
  configIssues: ConfigIssue[];
  files: OpenedFile[];
  /** none where there is no role */
  bound: Agent[];
  /** bound, or with hooks of their own */
  inUse: Agent[];
  scripts: Map<string, Script>;
}

/** a personal file counts only where it is committed */
const readProjectFiles = async (
  { snapshot, source }: HealthInput,
  agents: Agent[],
): Promise<OpenedFile[]> => {
  const read = (agent: Agent): Promise<OpenedFile[]> =>
    readHookFiles({
      agent,
      files: snapshot,
      specs: agent.files.filter(({ path }) => path[0] !== '~'),
    });
  const files = (await Promise.all(agents.map(read))).flat();
  if (source !== 'folder') return files;
  // most hold only permissions, and are not worth a call of git
  const paths = files
    .filter(({ spec, document }) => spec.isPersonal && /hooks"/i.test(document?.text ?? ''))
    .map(({ file }) => file);
  const personal = await readScripts({ snapshot, source, paths });
  return files.filter(({ spec, file }) => {
    const found = personal.get(file);
    return !spec.isPersonal || (found?.state === 'present' && found.isTracked);
  });
};

const readScriptsOf = async (
  hooks: ReadHook[],
  { snapshot, source }: HealthInput,
): Promise<Examination['scripts']> => {
  const read = (paths: string[]): Promise<Examination['scripts']> =>
    readScripts({ snapshot, source, paths: [...new Set(paths)] });
  const calls = hooks.flatMap((hook) =>
    hook.scripts.flatMap(({ path }) => (isInstalledLater(path) ? [] : { hook, path })),
  );
  const scripts = await read(calls.map(({ path }) => path));
  const absent = calls.filter(
    ({ hook, path }) => hook.origin === 'hand-written' && scripts.get(path)?.state === 'absent',
  );
  return new Map([...scripts, ...(await read(absent.map(({ hook, path }) => besideConfig(hook, path))))]);
};

const textsOf = (hook: ReadHook, scripts: Examination['scripts']): string[] => [
  hook.name,
  ...hook.scripts.flatMap(({ path }) => {
    const script = scripts.get(path);
    return (script?.state === 'present' && script.text) || [];
  }),
];

/** where a declared hook reads Claude Code's transcript: the other agents that run it */
export const listWithoutTranscript = (
  hook: ReadHook,
  { bound, scripts }: Pick<Examination, 'bound' | 'scripts'>,
): Agent[] => {
  const others =
    hook.origin === 'declared'
      ? bound.filter((agent) => needsRuntime(agent) && runsIn(hook, agent, bound))
      : [];
  return others.length > 0 && textsOf(hook, scripts).some(readsTranscript) ? others : [];
};

const judgeTranscript = (agents: Agent[]): Problem[] => {
  if (agents.length === 0) return [];
  const problem = `it reads transcript_path, and gets no transcript in Claude Code's format from ${agents.map(({ name }) => name).join(', ')}`;
  return [
    likely(
      'transcript-missing',
      problem,
      `use the payload's other keys, or give it "except": ${JSON.stringify(agents.map(({ id }) => id))}`,
    ),
  ];
};

// the last operand of a copy or a link, and the operand of a redirect or an output option
const WRITTEN = /\b(?:cp|ln|rsync) [^;&|>\n]* ([^\s;&|>]+)|(?:>| -o | --out[\w-]*[ =]) *([^\s;&|>]+)/gi;

/** what package scripts, and hooks that run at the start, do to files */
const readSetupSteps = async (
  snapshot: Snapshot,
  { hooks, scripts }: Pick<Examination, 'hooks' | 'scripts'>,
): Promise<SetupSteps> => {
  const isSound = (script: Script): boolean =>
    script.state === 'present' ? script.isExecutable : script.state === 'unknown';
  if ([...scripts.values()].every(isSound)) return { chmods: [], targets: [] };
  const manifest = await snapshot.read('package.json').catch(() => null);
  const atStart = hooks
    .filter(({ event }) => /^(sessionstart|setup)$/i.test(event))
    .flatMap((hook) => textsOf(hook, scripts));
  const lines = [manifest ?? '', ...atStart].flatMap((text) => text.match(/^[^#\n]{1,2000}/gm) ?? []);
  return {
    chmods: lines.filter((line) => /\bchmod /.test(line)),
    targets: lines
      .flatMap((line) => Array.from(line.matchAll(WRITTEN), ([, copy, output]) => copy ?? output ?? ''))
      .map((word) => word.replace(/["'\\,]/g, '').replace(/^(\$\{?\w+\}?|\.)\/|\/$/g, ''))
      .filter(Boolean),
  };
};

/** a link whose target is not here, as in a submodule that is not checked out, would pass for no config at all */
const findDeadLinks = async (snapshot: Snapshot, agents: Agent[]): Promise<ConfigIssue[]> => {
  const list = (path: string): Promise<string[] | null> => snapshot.list(path).catch(() => null);
  const isDead = async (path: string): Promise<boolean> =>
    Boolean((await list(posix.dirname(path)))?.includes(posix.basename(path))) &&
    (await list(path)) === null &&
    (await snapshot.read(path).catch(() => null)) === null;
  const issues: ConfigIssue[] = [];
  for (const agent of agents)
    for (const { path } of agent.files.filter(({ path }) => path[0] !== '~'))
      for (const file of [posix.dirname(path), path])
        if (await isDead(file))
          issues.push({
            agent,

            ...likely(
              'config-dead-link',
              `it is a link to what this checkout lacks, so ${agent.name} gets no hook from it`,
              'commit its target, or check out its submodule (`submodules: true` in actions/checkout)',
              { file },
            ),
          });
  return issues;
};

const judgeHooks = (context: Pick<Examination, 'hooks' | 'scripts' | 'bound'>, setup: SetupSteps): void => {
  const triggers = new Map<string, Problem | null>();
  // a file of code picks its own events
  for (const hook of context.hooks.filter(({ name, file }) => name !== file)) {
    const key = `${hook.agent.id} ${hook.event} ${hook.matcher} ${Boolean(hook.fields.if)}`;
    if (!triggers.has(key)) triggers.set(key, judgeTrigger(hook));
    const trigger = triggers.get(key);
    hook.issues.push(
      ...(trigger ? [trigger] : []),
      ...judgeCommand(hook),
      ...judgeStdin({ subject: 'it', text: hook.command ?? '' }),
      ...hook.scripts.flatMap((call) => judgeScript({ hook, call, scripts: context.scripts, setup })),
      ...judgeTranscript(listWithoutTranscript(hook, context)),
    );
  }
};

/** judges every hook of a project by what its repository holds, and runs none */
export const examineHooks = async (input: HealthInput): Promise<Examination> => {
  const { snapshot, roles } = input;
  const all = registry.list();
  const named = all.filter(({ id }) => input.bound.includes(id));
  const agents = input.isBoundOnly ? named : all;
  const bound = roles.length > 0 ? named : [];
  const claude = claudeCode;
  const [files, declared, inCode] = await Promise.all([
    readProjectFiles(input, agents),
    listDeclared({ roles, claude, isClaudeBound: bound.includes(claude), files: snapshot }),
    Promise.all(agents.map((agent) => readCodeHooks({ agent, files: snapshot }))),
  ]);
  const entries = [...files.flatMap(({ hooks }) => hooks), ...inCode.flat()];

  // an entry that has lost its tag is drift, and its declaration is judged
  const keyOf = ({ event, name }: Hook): string => `${event} ${name}`;
  const declaredKeys = new Set(declared.map(keyOf));
  const handWritten = entries.filter(
    (hook) => hook.origin === 'hand-written' && !(hook.agent === claude && declaredKeys.has(keyOf(hook))),
  );
  const foldersOf = openFolders(snapshot.root);
  const hooks = [...declared, ...handWritten].map((hook) => readHook(hook, foldersOf(hook)));

  const scripts = await readScriptsOf(hooks, input);
  judgeHooks({ hooks, scripts, bound }, await readSetupSteps(snapshot, { hooks, scripts }));

  const entriesOf = (agent: Agent): Hook[] => entries.filter((hook) => hook.agent === agent);
  const inUse = agents.filter((agent) => bound.includes(agent) || entriesOf(agent).length > 0);
  judgeOverlap({ hooks, inUse, bound });
  const configIssues = [
    ...files.flatMap(({ issues }) => issues),
    ...(hooks.length === 0 ? await findDeadLinks(snapshot, agents) : []),
    ...inUse.flatMap((agent) => judgeSwitches({ agent, files, hooks: entriesOf(agent) })),
  ];
  return { hooks, entries, configIssues, files, bound, inUse, scripts };
};
