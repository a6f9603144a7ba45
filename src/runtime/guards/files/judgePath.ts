import { basename, resolve } from 'node:path';
import { asPrintable } from '../../../domain/text/asPrintable';
import { type AllowList, isAllowedPath } from '../allowList';
import { realPathOf } from './realPathOf';
import { sensitiveKindOf } from './sensitiveKindOf';

/** .what = why the file at an absolute path must not be changed, if it must not */
export const judgePath = async (
  { path, isRemoval, allow }: { path: string; isRemoval: boolean; allow: AllowList },
  root: string,
): Promise<string | undefined> => {
  // removing a link leaves its target alone
  for (const candidate of new Set([resolve(path), realPathOf(path, { followLast: !isRemoval })])) {
    const kind = sensitiveKindOf(candidate);
    if (!kind || isAllowedPath({ path: candidate, allow }, root)) continue;
    const { redactSecrets } = await import('../secrets/redactSecrets');
    const name = await redactSecrets(basename(candidate));
    return [
      `Refused to ${isRemoval ? 'remove' : 'change'} ${asPrintable(name.slice(-255))}: it is ${kind}, which git can rarely bring back.`,
      'Tell the user what to change in it, or put a placeholder in a template such as .env.example.',
      'The user can allow this file in the setting guard.allowPaths.',
    ].join(' ');
  }
  return undefined;
};
