import { resolve } from 'node:path';
import {
  addException,
  type Exception,
  listExceptions,
  readLastStop,
  removeException,
} from '../../builtins/guard/allow/store';
import { InputError } from '../../domain/errors';
import { findPlace } from '../../runtime/readProject';
import { print } from '../../support/print';
import { asPrintableLines, formatJson } from '../../support/text';
import { type Command, parseFlags } from '../parseFlags';

const lineOf = ({ id, once, call }: Exception): string => `${id}  ${once ? 'once  ' : 'always'}  ${call}`;

const callOf = ({ words, isLast }: { words: string[]; isLast?: true }, root: string): string | undefined => {
  if (words.length > 1 || (isLast && words.length > 0) || words[0]?.trim() === '')
    throw new InputError('allow takes one call', {
      fix: "put the whole command in quotes, as in allow 'git push --force origin topic', or give --last alone",
    });
  if (!isLast) return words[0]?.trim();
  const last = readLastStop(root);
  if (last) return last;
  throw new InputError("no agent's call has been stopped here", {
    fix: "name the call, as in allow '<command>'",
  });
};

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({
    args,
    flags: { once: 'switch', last: 'switch', remove: 'switch', json: 'switch', cwd: 'text' },
    takesWords: true,
  });
  const { root } = findPlace(resolve(flags.cwd ?? '.'));
  const call = callOf({ words, isLast: flags.last }, root);
  if (call === undefined && (flags.once || flags.remove))
    throw new InputError(`${flags.once ? '--once' : '--remove'} needs a call`, {
      fix: 'name a command in quotes, or use --last for the call that was stopped last',
    });

  const known = listExceptions(root);
  const same = known.filter(
    (exception) => exception.call === call || (flags.remove && exception.id === call),
  );
  if (flags.remove && same.length === 0)
    throw new InputError('you have no such exception', {
      fix: 'run `allow` with no arguments to see your exceptions and their ids',
    });
  // A new exception replaces an older one for the same call.
  for (const exception of same) removeException(root, exception);

  const [heading, exceptions] =
    call === undefined
      ? [known.length > 0 ? 'you allow these here:' : 'you have allowed nothing here', known]
      : flags.remove
        ? ['no longer allowed:', same]
        : ['allowed for you, in this repository:', [addException(root, { call, once: flags.once === true })]];
  print(
    flags.json
      ? formatJson({
          exceptions: exceptions.map((each) => ({ ...each, time: new Date(each.time).toISOString() })),
        })
      : asPrintableLines([heading, ...exceptions.map(lineOf)]),
  );
  return 0;
};
