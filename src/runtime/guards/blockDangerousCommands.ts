import type { HookDefinition } from '../../domain/HookDefinition';
import type { AllowList } from './allowList';
import { defineGuard } from './defineGuard';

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
