import type { HookContext, HookDefinition, HookResult } from '../../domain/HookDefinition';
import type { HookEventType } from '../../domain/HookEvent';
import type { GuardSettings } from '../../domain/Settings';
import { joinPath, statOf } from '../../support/realPath';
import { isCheckpointDue } from '../undo/marks';
import type { AllowList } from './allowList';
import { isRoutineCommand, isRoutineRead } from './routine';

const isRoutine = ({ event, cwd, state }: HookContext): boolean => {
  if (event.type === 'file:read') return isRoutineRead(event.path, cwd);
  if (event.type !== 'shell:before') return false;
  const key = `rhachet-hooks:routine:${event.command}`;
  if (!state.has(key)) state.set(key, isRoutineCommand(event.command, joinPath(cwd, event.cwd)));
  return state.get(key) === true;
};

/** .what = Defines a hook that reports what `judge` finds. A text is the reason of a refusal. */
const defineGuard = <T extends HookEventType>(
  about: Pick<HookDefinition<T>, 'id' | 'name' | 'description' | 'events' | 'priority'>,
  judge: (ctx: HookContext<T>) => Promise<HookResult | string | undefined>,
): HookDefinition<T> => ({
  ...about,
  phase: 'before',
  handler: async (ctx, next) => {
    const verdict = isRoutine(ctx) ? undefined : await judge(ctx);
    const result = typeof verdict === 'string' ? { blocked: true, reason: verdict } : verdict;
    // The user may say yes, so the later guards and the rescue come before a question.
    if (!result?.blocked || result.ask) await next();
    if (result && !(result.ask && ctx.results.some((other) => other?.blocked && !other.ask)))
      ctx.results.push(result);
  },
});

/** .what = Stops shell commands that destroy a system, data, infrastructure or work in git. */
export const createDangerousCommandsGuard = ({
  allow = [],
}: {
  allow?: AllowList;
} = {}): HookDefinition<'shell:before'> =>
  defineGuard(
    {
      id: 'block-dangerous-commands',
      name: 'Block dangerous commands',
      description: 'Stops commands that destroy a system, data, infrastructure or work in git.',
      events: ['shell:before'],
      priority: 1,
    },
    async ({ event, cwd, state }) =>
      (await import('./judgeShell')).checkDanger({ event, allow }, { cwd, state }),
  );

export const blockDangerousCommands = createDangerousCommandsGuard();

/** .what = Refuses to read or change environment files, credentials and keys. */
export const createSensitiveFilesGuard = ({
  allow = [],
}: {
  allow?: AllowList;
} = {}): HookDefinition<'file:read' | 'file:write' | 'file:edit' | 'file:delete' | 'shell:before'> =>
  defineGuard(
    {
      id: 'protect-sensitive-files',
      name: 'Protect sensitive files',
      description: 'Refuses to read, write, edit or delete environment files, credentials and keys.',
      events: ['file:read', 'file:write', 'file:edit', 'file:delete', 'shell:before'],
      priority: 3,
    },
    async ({ event, cwd, state }) =>
      event.type === 'shell:before'
        ? (await import('./judgeShell')).checkPaths({ event, allow }, { cwd, state })
        : (await import('./judgeFile')).judgeFilePath({ event, allow }, { cwd }),
  );

export const protectSensitiveFiles = createSensitiveFilesGuard();

/** .what = Refuses to write keys and tokens into files. `allow` lists values, and `allowIn` files. */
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
        ? (await import('./judgeShell')).checkSecrets({ event, allow, allowIn }, { cwd, state })
        : (await import('./judgeFile')).judgeFileSecrets({ event, allow, allowIn }, { cwd }),
  );

export const scanSecrets = createSecretsGuard();

/** .what = Saves what a call would destroy and git cannot bring back. `allow` lists commands that run even if that fails. */
export const createRescueGuard = ({
  allow = [],
}: {
  allow?: AllowList;
} = {}): HookDefinition<'shell:before' | 'file:write' | 'file:delete'> =>
  defineGuard(
    {
      id: 'rescue-unsaved-work',
      name: 'Rescue unsaved work',
      description: 'Copies the files that a call would destroy, and that git cannot bring back.',
      events: ['shell:before', 'file:write', 'file:delete'],
      priority: 4,
    },
    async ({ event, cwd, state }) => {
      if (event.type === 'shell:before')
        return (await import('./judgeShell')).rescueFiles({ event, allow }, { cwd, state });
      const path = joinPath(cwd, event.path);
      if (!statOf(path)) return undefined;
      const call = { path, isDeleted: event.type === 'file:delete', isLive: event.metadata?.isLive === true };
      return (await import('../undo/rescue')).rescueFile({ ...call, root: cwd });
    },
  );

export const rescueUnsavedWork = createRescueGuard();

/** .what = Saves all that git cannot bring back, at each prompt. It never blocks, and tells the model nothing. */
const checkpointUnsavedWork: HookDefinition = {
  id: 'checkpoint-unsaved-work',
  name: 'Checkpoint unsaved work',
  description: 'Copies the files that git cannot bring back, at each prompt.',
  // The calls serve an agent that raises no prompt.
  events: ['prompt:submit', 'shell:before', 'file:write', 'file:edit', 'file:delete'],
  phase: 'before',
  priority: 0,
  handler: async ({ event: { type, metadata }, cwd, results }, next) => {
    const isDue =
      metadata?.isLive &&
      isCheckpointDue({ root: cwd, session: metadata.sessionId, isPrompt: type === 'prompt:submit' });
    const message = isDue && (await (await import('../undo/checkpoint')).takeCheckpoint(cwd));
    if (message) results.push({ message });
    await next();
  },
};

export const createGuards = (settings: GuardSettings): HookDefinition[] => [
  createDangerousCommandsGuard({ allow: settings.allowCommands }),
  createSecretsGuard({ allow: settings.allowSecrets, allowIn: settings.allowSecretsIn }),
  createSensitiveFilesGuard({ allow: settings.allowPaths }),
  createRescueGuard({ allow: settings.allowCommands }),
  checkpointUnsavedWork,
];
