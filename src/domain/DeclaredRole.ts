import { type BrainHookEvent, type DeclaredSlot, EVENTS, slotOf } from './events';
import type { HookEventType } from './HookEvent';

export const SECONDS_PER_UNIT = {
  years: 365 * 86_400,
  months: 30 * 86_400,
  weeks: 7 * 86_400,
  days: 86_400,
  hours: 3_600,
  minutes: 60,
  seconds: 1,
  milliseconds: 0.001,
} as const;

/** A duration is ISO 8601 text such as `PT30S`, or its parts such as `{ minutes: 1 }`. */
export type IsoDuration = string | { [Unit in keyof typeof SECONDS_PER_UNIT]?: number };

/** A hook may have these fields beside its command, timeout and filter. All but `except` are Claude Code's. */
export interface HookOptions {
  /** The hook runs only for a tool call that matches this permission rule, such as `Bash(git *)`. */
  if?: string;
  /** `command` is a program, which gets these arguments with no shell between. */
  args?: string[];
  shell?: 'bash' | 'powershell';
  /** It runs in the background, and so cannot block. */
  async?: boolean;
  /** It works as `async` does, but exit code 2 wakes the model. */
  asyncRewake?: boolean;
  /** It runs once a session. */
  once?: boolean;
  /** It says whether a crash or a timeout of this hook blocks. Without it, the `failMode` setting decides. */
  onFailure?: 'continue' | 'block';
  /** The spinner shows this while the hook runs. */
  statusMessage?: string;
  /** These agents do not run it. */
  except?: string[];
}

export type HookOption = keyof HookOptions;

/** An option changes when or how the hook runs, what its failure does, how it looks, or which agents get it. */
const EFFECT_OF_OPTION = {
  if: 'run',
  args: 'run',
  shell: 'run',
  async: 'run',
  asyncRewake: 'run',
  once: 'run',
  onFailure: 'failure',
  statusMessage: 'look',
  except: 'agents',
} as const satisfies Record<HookOption, string>;

export const HOOK_OPTIONS = Object.keys(EFFECT_OF_OPTION) as HookOption[];

/** These options stand in an entry of Claude Code's settings, under the same names. */
export const ENTRY_OPTIONS = HOOK_OPTIONS.filter((key) => EFFECT_OF_OPTION[key] !== 'agents');

export const RUN_OPTIONS = HOOK_OPTIONS.filter((key) => EFFECT_OF_OPTION[key] === 'run');

type WithOptions = { [Key in HookOption]?: unknown };

/** Copies the options that are set. */
export const optionsOf = (hook: WithOptions, keys: HookOption[] = HOOK_OPTIONS): HookOptions => {
  const options: WithOptions = {};
  for (const key of keys) if (hook[key] !== undefined && hook[key] !== null) options[key] = hook[key];
  return options as HookOptions;
};

/**
 * Tells apart hooks with one command that run differently, as `node` does with other `args`. For most it is
 * empty.
 */
export const variantOf = (hook: WithOptions): string => {
  let variant = '';
  for (const key of RUN_OPTIONS) if (hook[key]) variant += `${key}=${JSON.stringify(hook[key])}`;
  return variant;
};

/** This is a valid declaration as plain data, which is cheap to cache and compare. */
export interface DeclaredCommand extends DeclaredSlot, HookOptions {
  command: string;
  /** It is in seconds, and absent where the event's default holds. */
  timeout?: number;
}

/** Gives the seconds that a command may take. */
export const timeoutOf = (hook: DeclaredCommand): number =>
  hook.timeout ?? EVENTS[slotOf(hook).event].timeout;

const RHACHET_KEYS: BrainHookEvent[] = ['onBoot', 'onTalk', 'onTool', 'onStop'];

/** rhachet and its suppliers know these lists only. */
export const isInRhachetList = ({ event }: DeclaredSlot): boolean => RHACHET_KEYS.includes(event);

export const runsInBackground = (hook: HookOptions): boolean => Boolean(hook.async || hook.asyncRewake);

export const isMeantFor = ({ except }: HookOptions, agent: { id: string; aliases?: string[] }): boolean =>
  !except?.some((name) => name === agent.id || agent.aliases?.includes(name));

/** A handler is a hook written as a function. Only its id and events are known here. */
export interface DeclaredHandler {
  handler: string;
  events: HookEventType[];
  /** These agents do not run it. */
  except?: string[];
  /** The role `permissions` denies what these rules match. */
  rules?: string[];
}

export type DeclaredHook = DeclaredCommand | DeclaredHandler;

export const isCommand = (hook: DeclaredHook): hook is DeclaredCommand => 'command' in hook;
export const isHandler = (hook: DeclaredHook): hook is DeclaredHandler => 'handler' in hook;

/** Two declarations of one author are the same `BrainHook` where this is equal. */
export const identityOf = ({ event, command }: Pick<DeclaredCommand, 'event' | 'command'>): string =>
  `${event} ${command}`;

export type HooksByAuthor = Record<string, DeclaredHook[]>;

export type RoleSource =
  | {
      kind: 'package';
      name: string;
      version: string;
      /** The path is absolute, with symlinks resolved. */
      folder: string;
      /** The package lives outside node_modules, as with `link:.`. */
      isLinked: boolean;
    }
  | { kind: 'file' | 'config'; path: string }
  /** The role is a plugin, or a copy that `add` made. `path` is the file in it that has the hooks. */
  | { kind: 'folder'; path: string }
  | { kind: 'builtin' }
  /** The role was not loaded, and is known only by what `sync` wrote for it. */
  | { kind: 'synced' };

export interface DeclaredRole {
  author: string;
  slug: string;
  source: RoleSource;
  /** This is the role's own folder, from the project. */
  root?: string;
  hooks: DeclaredHook[];
  /** It counts the hooks that the `disable` setting took out of `hooks`. */
  disabled?: number;
  /** Each warning names something that the role declares to no effect. */
  warnings: string[];
  /** Each of these names a hook or another part of a plugin that is not bound. */
  leftOut?: string[];
  /** These files were read to load the role. The paths are absolute. */
  loadedFrom: string[];
}

export const describeSource = (source: RoleSource): string => {
  if (source.kind === 'package') return `${source.name} ${source.version}`;
  if (source.kind === 'synced') return 'as last synced';
  return source.kind === 'builtin' ? 'built in' : source.path;
};

export const nameOfHook = (hook: DeclaredHook): string => (isCommand(hook) ? hook.command : hook.handler);
