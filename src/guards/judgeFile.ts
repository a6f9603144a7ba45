import type { HookContext } from '../domain/HookDefinition';
import type { HookEventOf } from '../domain/HookEvent';
import { joinPath } from '../support/realPath';
import type { AllowList } from './allowList';
import { judgeContent } from './secrets/judgeContent';
import { judgePath } from './sensitivePaths';

type Context = Pick<HookContext, 'cwd'>;

export const judgeFileSecrets = (
  {
    event,
    ...lists
  }: { event: HookEventOf<'file:write' | 'file:edit'>; allow: AllowList; allowIn: AllowList },
  { cwd }: Context,
): Promise<string | undefined> => {
  const texts =
    event.type === 'file:write'
      ? { content: event.content }
      : { content: event.newContent, replaced: event.oldContent };
  return judgeContent({ path: joinPath(cwd, event.path), ...texts, ...lists }, cwd);
};

export const judgeFilePath = (
  { event, allow }: { event: HookEventOf<'file:write' | 'file:edit' | 'file:delete'>; allow: AllowList },
  { cwd }: Context,
): Promise<string | undefined> =>
  judgePath({ path: joinPath(cwd, event.path), isRemoval: event.type === 'file:delete', allow }, cwd);
