import type { HookContext } from '../../domain/HookDefinition';
import type { HookEventOf } from '../../domain/HookEvent';
import { joinPath } from '../../support/realPath';
import type { AllowList } from './allowList';
import type { Finding } from './defineGuard';
import { judgeContent } from './judgeContent';
import { judgePath } from './sensitive/judgePath';

type Context = Pick<HookContext, 'cwd'>;

export const judgeFileSecrets = (
  {
    event,
    ...lists
  }: { event: HookEventOf<'file:write' | 'file:edit'>; allow: AllowList; allowIn: AllowList },
  { cwd }: Context,
): Promise<Finding | undefined> => {
  const texts =
    event.type === 'file:write'
      ? { content: event.content }
      : { content: event.newContent, replaced: event.oldContent };
  return judgeContent({ path: joinPath(cwd, event.path), ...texts, ...lists }, cwd);
};

const ACCESS = {
  'file:read': 'read',
  'file:write': 'change',
  'file:edit': 'change',
  'file:delete': 'remove',
} as const;

export const judgeFilePath = (
  { event, allow }: { event: HookEventOf<keyof typeof ACCESS>; allow: AllowList },
  { cwd }: Context,
): Promise<Finding | undefined> =>
  judgePath(
    {
      path: joinPath(cwd, event.path),
      access: ACCESS[event.type],
      allow,
      search: event.metadata?.search,
    },
    cwd,
  );
