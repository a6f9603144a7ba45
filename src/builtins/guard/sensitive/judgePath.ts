import { basename, resolve } from 'node:path';
import type { Source } from '../../../shell/Trace';
import { realPathOf } from '../../../support/realPath';
import { applyCuts, asPrintable } from '../../../support/text';
import { findSecretShapes } from '../../secrets/findSecrets';
import { type AllowList, isAllowedPath } from '../allowList';
import type { Finding } from '../defineGuard';
import { isTemporary } from '../places';
import { secretKindOf, sensitiveKindOf } from './kinds';
import { showsSecret } from './showsSecret';

export type Access = 'change' | 'remove' | 'read' | 'copy' | 'stage' | 'upload';

const EDIT_INSTEAD = 'Tell the user what to change, or edit a template such as .env.example.';

const adviceFor = (access: Access, { name, kind }: { name: string; kind: string }): string => {
  const listNames = `\`grep -o '^\\w*=' ${name}\``;
  const isEnvironment = kind === 'an environment file';
  if (access === 'stage') return 'Keep it out of git, and commit a template with no values.';
  if (access === 'upload') return 'Send a template with no values.';
  if (access === 'copy')
    return `Copy it only to where git ignores it.${isEnvironment ? ` For a template, use ${listNames}.` : ''}`;
  if (access !== 'read') return EDIT_INSTEAD;
  if (kind === 'the keychain')
    return 'Hand a password to the program that needs it with `$(security …)`, unprinted.';
  return isEnvironment
    ? `List its names with ${listNames}. A program may load it, as with \`source\` or \`--env-file\`.`
    : 'Give its path to the program that needs it.';
};

/** A file may be named after the key that it holds. */
const printableNameOf = async (path: string): Promise<string> => {
  const name = basename(path);
  const secrets = await findSecretShapes(name);
  const cuts = secrets.map(({ index, value }) => ({
    pos: index,
    end: index + value.length,
    text: '[redacted]',
  }));
  return asPrintable(applyCuts(name, cuts).slice(-255));
};

/** .what = Refuses to use the file at an absolute path in this way, if it is a sensitive one. */
export const judgePath = async (
  {
    path,
    access,
    allow,
    search,
    isRemote,
  }: Pick<Source, 'path' | 'search' | 'isRemote'> & { access: Access; allow: AllowList },
  root: string,
): Promise<Finding | undefined> => {
  const isChange = access === 'change' || access === 'remove';
  const kindOf = isChange ? sensitiveKindOf : secretKindOf;
  // Removing a link leaves its target alone.
  for (const candidate of new Set([resolve(path), realPathOf(path, { followLast: access !== 'remove' })])) {
    const kind = kindOf(candidate);
    if (!kind || isAllowedPath({ path: candidate, allow }, root)) continue;
    if (kind === 'an environment file' && isTemporary(candidate, root)) continue;
    if (!isChange && access !== 'stage' && !(await showsSecret({ path: candidate, search, isRemote })))
      continue;
    const name = await printableNameOf(candidate);
    const reason = `Refused to ${access} ${name}: it is ${kind}. ${adviceFor(access, { name, kind })}`;
    return { blocked: true, rule: `${access} ${kind}`, reason };
  }
  return undefined;
};
