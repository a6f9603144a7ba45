import type { HookDefinition } from '../../domain/HookDefinition';
import type { AllowList } from './allowList';
import { defineGuard } from './defineGuard';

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
