import { parseArgs } from 'node:util';
import { InputError } from '../domain/errors';
import { suggest } from '../support/suggest';
import { splitList } from '../support/text';

/** The exit code is 0 for in sync or fixed, 1 for drift or a broken hook, and 2 where we could not tell. */
export type ExitCode = 0 | 1 | 2;

/** Each file in commands/ exports one as `command`. It gets the arguments after its name. */
export type Command = (args: string[]) => Promise<ExitCode>;

/** A `list` takes the words after it, split at commas and spaces. An `optional list` may have none. */
type FlagKind = 'switch' | 'text' | 'list' | 'optional list';
type ValueOf<K extends FlagKind> = K extends 'switch' ? true : K extends 'text' ? string : string[];
export type Flags<S extends Record<string, FlagKind>> = { [N in keyof S]?: ValueOf<S[N]> };

/** Reads a command's arguments. Words that belong to no flag are an error, unless `takesWords` is set. */
export const parseFlags = <const S extends Record<string, FlagKind>>(input: {
  args: string[];
  flags: S;
  takesWords?: boolean;
}): { flags: Flags<S>; words: string[] } => {
  const flags: Record<string, true | string | string[]> = {};
  const words: string[] = [];
  if (input.args.length === 0) return { flags: flags as Flags<S>, words };

  const known = Object.keys(input.flags).map((name) => `--${name}`);
  const refuse = (message: string): never => {
    throw new InputError(message, { fix: `the flags here are ${known.join(', ')}; --help has examples` });
  };
  const options = Object.fromEntries(
    Object.entries(input.flags).map(([name, kind]) => [
      name,
      { type: kind === 'text' ? 'string' : 'boolean' } as const,
    ]),
  );

  let openList: string[] | null = null;
  for (const token of parseArgs({ args: input.args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional') {
      if (openList) openList.push(...splitList(token.value));
      else if (input.takesWords) words.push(token.value);
      else refuse(`unexpected argument "${token.value}"`);
      continue;
    }
    openList = null;
    if (token.kind !== 'option') continue;
    const { name, rawName, value } = token;
    if (!known.includes(rawName)) refuse(`unknown flag ${rawName}${suggest({ word: rawName, known })}`);
    if (input.flags[name] === 'switch')
      flags[name] = value === undefined || refuse(`${rawName} takes no value`);
    else if (input.flags[name] === 'text')
      flags[name] = value && !value.startsWith('--') ? value : refuse(`${rawName} needs a value`);
    else
      flags[name] = openList = [...((flags[name] as string[] | undefined) ?? []), ...splitList(value ?? '')];
  }
  for (const [name, value] of Object.entries(flags))
    if (input.flags[name] === 'list' && (value as string[]).length === 0) refuse(`--${name} needs a value`);
  return { flags: flags as Flags<S>, words };
};

export const SHARED_FLAGS = {
  cwd: 'text',
  roles: 'list',
  brains: 'list',
  prune: 'switch',
  json: 'switch',
} as const;

/** Reads the value of `--limit`. */
export const parseLimit = (text: string): number => {
  if (text === 'all') return Number.POSITIVE_INFINITY;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InputError(`--limit ${text} is not a count`, { fix: 'give a number from 1 up, or "all"' });
};
