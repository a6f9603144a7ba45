import type { Command } from 'unbash';
import { within } from './Run';
import { Scope } from './Scope';
import { BUILTINS } from './shellBuiltins';
import { expand, type Frame, redirect, split } from './shellWords';
import { SUCCESS, startProgram } from './startProgram';
import { concat, EMPTY, knownText, knownTexts, madeFrom, UNKNOWN, type Value } from './Value';

/** .what = Follows one simple command with its assignments and redirections, and gives its status. */
export const visitCommand = (frame: Frame, { name, args, prefix, redirects, pos }: Command): Value => {
  const { run, shell, source } = frame;
  const words = [...(name ? [name] : []), ...args].flatMap((word) =>
    word.type === 'Word' ? split(frame, word) : [],
  );
  const variables =
    name && prefix.length > 0 && name.text !== 'read' ? new Scope(run.variables) : run.variables;
  const isLocal = variables !== run.variables || /^(local|declare|typeset)$/.test(name?.text ?? '');
  const before = shell.status;
  for (const each of [...prefix, ...args]) {
    if (each.type !== 'Assignment') continue;
    const given =
      each.value.type === 'Word'
        ? expand(frame, each.value)
        : madeFrom(each.value.elements.map((word) => expand(frame, word)));
    const value = each.index
      ? UNKNOWN
      : each.append
        ? concat([variables.get(each.name) ?? EMPTY, given])
        : given;
    variables[isLocal ? 'declare' : 'assign'](each.name, value, run.branch);
  }
  const streams = redirect(frame, redirects);
  if (words.length === 0) return shell.status === before ? SUCCESS : shell.status;
  const [program, place] = [knownText(words[0]) ?? '', source.placeAt(pos)];
  if (program === 'exec' && words.length === 1) {
    Object.assign(run, streams);
    return SUCCESS;
  }

  // A variable that holds `true` or `false` is run as a test.
  if (!program && knownTexts(words[0] ?? UNKNOWN)?.every((text) => /^(true|false)$/.test(text)))
    return SUCCESS;

  const own = run.variables.get(`${program}()`)?.at(-1);
  return within(run, { ...streams, variables }, () => {
    if (!run.flow) return [];
    if (own?.is === 'function') return own.call(words.slice(1));
    return BUILTINS.get(program)?.(shell, words.slice(1), place) ?? startProgram(run, words, place);
  });
};
