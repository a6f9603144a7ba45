import type { HookContext, HookDefinition } from '../domain/HookDefinition';
import type { HookEvent, HookEventType } from '../domain/HookEvent';
import type { GuardSettings } from '../domain/Settings';
import type { AllowList } from './allowList';

const MAX_LENGTH = 1000;
const READS = 'cd|ls|pwd|cat|head|tail|wc|grep|rg|diff|echo|which|mkdir';
const BUILDS = '(?:npm|pnpm|yarn) (?:test|run|install|ci)|make|cargo|go|pytest|tsc';
const GIT = 'git (?:status|diff|log|show|add|commit|fetch|pull)';
// no expansion, escape or comment, and no redirect that reaches a file
const WORD = String.raw`(?:[\w./:=@,+*~-]|'[^']*'|"[^"$\`\\]*")+|2>&1|2>/dev/null`;
const COMMAND = `(?:${READS}|${BUILDS}|${GIT})(?: (?:${WORD}))*`;
// COMMAND stands once, as compiling the pattern costs more than running it
const CHAIN = String.raw`^(?:${COMMAND}(?: ?(?:&&|\|\|?|;) ?(?!$)|$))+$`;

/**
 * .what = whether a command is a plain chain of programs that no guard has a rule about
 * .why = most of an agent's commands are, and loading the parser is most of what the guards cost
 */
export const isRoutineCommand = (command: string): boolean =>
  command.length <= MAX_LENGTH && new RegExp(CHAIN).test(command);

/** .what = a hook that blocks whenever `judge` gives a reason to */
const defineGuard = <T extends HookEventType>(
  about: Pick<HookDefinition<T>, 'id' | 'name' | 'description' | 'events' | 'priority'>,
  judge: (ctx: HookContext<T>) => Promise<string | undefined>,
): HookDefinition<T> => ({
  ...about,
  phase: 'before',
  handler: async (ctx, next) => {
    const event: HookEvent = ctx.event;
    const isRoutine = event.type === 'shell:before' && isRoutineCommand(event.command);
    const reason = isRoutine ? undefined : await judge(ctx);
    if (reason) ctx.results.push({ blocked: true, reason });
    else await next();
  },
});

/** .what = refuses shell commands that destroy a system, a disk, a database or work in git */
export const createDangerousCommandsGuard = ({
  allow = [],
}: {
  allow?: AllowList;
} = {}): HookDefinition<'shell:before'> =>
  defineGuard(
    {
      id: 'block-dangerous-commands',
      name: 'Block dangerous commands',
      description: 'Refuses commands that destroy a system, a disk, a database or work in git.',
      events: ['shell:before'],
      priority: 1,
    },
    async ({ event, cwd, state }) =>
      (await import('./judgeShell')).judgeShellDanger({ event, allow }, { cwd, state }),
  );

export const blockDangerousCommands = createDangerousCommandsGuard();

/** .what = refuses to change environment files, credentials and keys */
export const createSensitiveFilesGuard = ({
  allow = [],
}: {
  allow?: AllowList;
} = {}): HookDefinition<'file:write' | 'file:edit' | 'file:delete' | 'shell:before'> =>
  defineGuard(
    {
      id: 'protect-sensitive-files',
      name: 'Protect sensitive files',
      description: 'Refuses to write, edit or delete environment files, credentials and keys.',
      events: ['file:write', 'file:edit', 'file:delete', 'shell:before'],
      priority: 3,
    },
    async ({ event, cwd, state }) =>
      event.type === 'shell:before'
        ? (await import('./judgeShell')).judgeShellPaths({ event, allow }, { cwd, state })
        : (await import('./judgeFile')).judgeFilePath({ event, allow }, { cwd }),
  );

export const protectSensitiveFiles = createSensitiveFilesGuard();

/** .what = refuses to write keys and tokens into files; `allow` lists values, and `allowIn` files */
export const createSecretsGuard = ({
  allow = [],
  allowIn = [],
}: {
  allow?: AllowList;
  allowIn?: AllowList;
} = {}): HookDefinition<'file:write' | 'file:edit' | 'shell:before'> =>
  defineGuard(
    {
      id: 'scan-secrets',
      name: 'Scan for secrets',
      description: 'Refuses to write keys, tokens and private keys into files.',
      events: ['file:write', 'file:edit', 'shell:before'],
      priority: 2,
    },
    async ({ event, cwd, state }) =>
      event.type === 'shell:before'
        ? (await import('./judgeShell')).judgeShellSecrets({ event, allow, allowIn }, { cwd, state })
        : (await import('./judgeFile')).judgeFileSecrets({ event, allow, allowIn }, { cwd }),
  );

export const scanSecrets = createSecretsGuard();

/** .what = the hooks of the role `guard` */
export const createGuards = (settings: GuardSettings): HookDefinition[] => [
  createDangerousCommandsGuard({ allow: settings.allowCommands }),
  createSecretsGuard({ allow: settings.allowSecrets, allowIn: settings.allowSecretsIn }),
  createSensitiveFilesGuard({ allow: settings.allowPaths }),
];
