import type { HookDefinition } from '../../domain/HookDefinition';
import type { AllowList } from './allowList';
import { defineGuard } from './defineGuard';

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
