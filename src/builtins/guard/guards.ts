import type { HookDefinition } from '../../domain/HookDefinition';
import { MAX_FILE_BYTES } from '../../domain/limits';
import type { GuardSettings } from '../../domain/Settings';
import { joinPath, statOf } from '../../support/realPath';
import { MAY_HOLD_SECRET } from '../secrets/mayHoldSecret';
import { isCheckpointDue } from '../undo/marks';
import type { AllowList } from './allowList';
import { defineGuard } from './defineGuard';
import { isRoutinePath, mayChangeSettings } from './routine';

/** .what = Stops shell commands that destroy a system, data, infrastructure or work in git. */
export const createDangerousCommandsGuard = ({
  allow = [],
}: {
  allow?: AllowList;
} = {}): HookDefinition<'shell:before' | 'mcp:before'> =>
  defineGuard(
    {
      id: 'block-dangerous-commands',
      name: 'Block dangerous commands',
      description: 'Stops commands that destroy a system, data, infrastructure or work in git.',
      events: ['shell:before', 'mcp:before'],
      priority: 1,
    },
    async ({ event, cwd, state }, allowed) =>
      (await import('./judgeShell')).checkDanger({ event, allow: [...allow, ...allowed] }, { cwd, state }),
    allow,
  );

export const blockDangerousCommands = createDangerousCommandsGuard();

/** .what = Refuses to read or change environment files, credentials and keys. */
export const createSensitiveFilesGuard = ({
  allow = [],
}: {
  allow?: AllowList;
} = {}): HookDefinition<
  'file:read' | 'file:write' | 'file:edit' | 'file:delete' | 'shell:before' | 'mcp:before'
> =>
  defineGuard(
    {
      id: 'protect-sensitive-files',
      name: 'Protect sensitive files',
      description: 'Refuses to read, write, edit or delete environment files, credentials and keys.',
      events: ['file:read', 'file:write', 'file:edit', 'file:delete', 'shell:before', 'mcp:before'],
      priority: 3,
    },
    async ({ event, cwd, state }) => {
      if (event.type === 'shell:before')
        return (await import('./judgeShell')).checkPaths({ event, allow }, { cwd, state });
      return isRoutinePath(event.path, cwd)
        ? undefined
        : (await import('./judgeFile')).judgeFilePath({ event, allow }, { cwd });
    },
  );

export const protectSensitiveFiles = createSensitiveFilesGuard();

/** .what = Refuses to write keys and tokens into files. `allow` lists values, and `allowIn` files. */
export const createSecretsGuard = ({
  allow = [],
  allowIn = [],
}: {
  allow?: AllowList;
  allowIn?: AllowList;
} = {}): HookDefinition<'file:write' | 'file:edit' | 'shell:before' | 'mcp:before'> =>
  defineGuard(
    {
      id: 'scan-secrets',
      name: 'Scan for secrets',
      description: 'Refuses to write keys, tokens and private keys into files.',
      events: ['file:write', 'file:edit', 'shell:before', 'mcp:before'],
      priority: 2,
    },
    async ({ event, cwd, state }) => {
      if (event.type === 'shell:before')
        return (await import('./judgeShell')).checkSecrets({ event, allow, allowIn }, { cwd, state });
      const text = event.type === 'file:write' ? event.content : event.newContent;
      return text.length > MAX_FILE_BYTES || MAY_HOLD_SECRET.test(text)
        ? (await import('./judgeFile')).judgeFileSecrets({ event, allow, allowIn }, { cwd })
        : undefined;
    },
  );

export const scanSecrets = createSecretsGuard();

/** .what = Asks the user before a call switches hooks off or widens an allow-list. */
export const protectGuards = defineGuard(
  {
    id: 'protect-guards',
    name: 'Protect the guards',
    description: 'Asks before a call switches hooks off or loosens a guard.',
    events: ['file:write', 'file:edit', 'file:delete', 'shell:before', 'mcp:before'],
    priority: 3,
  },
  async ({ event, cwd, state }) => {
    if (event.type === 'shell:before')
      return (await import('./judgeShell')).checkSettings({ event, allow: [] }, { cwd, state });
    return mayChangeSettings(event.path, cwd)
      ? (await import('./settings/judgeSettings')).judgeFileSettings(event, cwd)
      : undefined;
  },
);

/** .what = Saves what a call would destroy and git cannot bring back. `allow` lists commands that run even if that fails. */
export const createRescueGuard = ({
  allow = [],
}: {
  allow?: AllowList;
} = {}): HookDefinition<'shell:before' | 'file:write' | 'file:delete' | 'mcp:before'> =>
  defineGuard(
    {
      id: 'rescue-unsaved-work',
      name: 'Rescue unsaved work',
      description: 'Copies the files that a call would destroy, and that git cannot bring back.',
      events: ['shell:before', 'file:write', 'file:delete', 'mcp:before'],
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
  events: ['prompt:submit', 'shell:before', 'file:write', 'file:edit', 'file:delete', 'mcp:before'],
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
  protectGuards,
  createRescueGuard({ allow: settings.allowCommands }),
  checkpointUnsavedWork,
];
