import type { BrainHook } from './BrainHook';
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

/** an ISO 8601 duration such as `PT30S`, or its parts such as `{ minutes: 1 }` */
export type IsoDuration = string | { [Unit in keyof typeof SECONDS_PER_UNIT]?: number };

/** a valid declaration as plain data, cheap to cache and compare; the timeout is in seconds */
export type DeclaredCommand = Omit<BrainHook, 'author' | 'timeout'> & { timeout: number };

/** a hook written as a function, known here only by its id and events */
export interface DeclaredHandler {
  handler: string;
  events: HookEventType[];
}

export type DeclaredHook = DeclaredCommand | DeclaredHandler;

export const isCommand = (hook: DeclaredHook): hook is DeclaredCommand => 'command' in hook;
export const isHandler = (hook: DeclaredHook): hook is DeclaredHandler => 'handler' in hook;

/** within one author, what makes two declarations the same `BrainHook` */
export const identityOf = ({ event, command }: Pick<DeclaredCommand, 'event' | 'command'>): string =>
  `${event} ${command}`;

export type HooksByAuthor = Record<string, DeclaredHook[]>;

export type RoleSource =
  | {
      kind: 'package';
      name: string;
      version: string;
      /** absolute, with symlinks resolved */
      folder: string;
      /** the package lives outside node_modules, as with `link:.` */
      isLinked: boolean;
    }
  | { kind: 'file' | 'config'; path: string }
  | { kind: 'builtin' };

export interface DeclaredRole {
  author: string;
  slug: string;
  source: RoleSource;
  hooks: DeclaredHook[];
  /** what it declares that has no effect */
  warnings: string[];
  /** absolute paths of the files that were read to load it */
  loadedFrom: string[];
}

export const describeSource = (source: RoleSource): string => {
  if (source.kind === 'package') return `${source.name} ${source.version}`;
  return source.kind === 'builtin' ? 'built in' : source.path;
};
