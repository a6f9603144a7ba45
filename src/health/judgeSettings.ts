import { distance } from 'fastest-levenshtein';
import { valueAt } from '../adapters/table/HookTable';
import type { SettingShapes, Shape } from '../domain/Agent';
import { asSetting, certainIf } from '../domain/Problem';
import { isRecord } from '../domain/values';
import type { Config, ConfigFault } from '../project/Hook';
import type { JsonDocument } from '../support/JsonDocument';

interface ShapeRule {
  words: string;
  fits(value: unknown): boolean;
  /** Gives what the author probably meant, which may not fit either. */
  guess(value: unknown): unknown;
}

export const unquote = (value: unknown): unknown =>
  typeof value === 'string' && /^(true|false|\d+)$/i.test(value)
    ? JSON.parse(value.toLowerCase().replace(/^0+\B/, ''))
    : value;

const RULES: Record<Shape, ShapeRule> = {
  boolean: { words: 'true or false', fits: (value) => typeof value === 'boolean', guess: unquote },
  string: {
    words: 'a string',
    fits: (value) => typeof value === 'string',
    guess: (value) => (value === false ? '' : value),
  },
  number: { words: 'a number', fits: (value) => typeof value === 'number', guess: unquote },
  count: {
    words: 'a whole number above 0',
    fits: (value) => Number.isInteger(value) && Number(value) > 0,
    guess: unquote,
  },
  list: { words: 'a list', fits: Array.isArray, guess: (value) => typeof value === 'string' && [value] },
  object: {
    words: 'an object',
    fits: isRecord,
    guess: (value) => Array.isArray(value) && value.length === 0 && {},
  },
};

/** These settings are often written in a short form that no agent takes. */
const LONG_FORMS: Record<string, (value: unknown) => unknown> = {
  enabledPlugins: (value) => Array.isArray(value) && Object.fromEntries(value.map((name) => [name, true])),
  statusLine: (command) => typeof command === 'string' && { type: 'command', command },
  sandbox: (enabled) => typeof enabled === 'boolean' && { enabled },
};

/** A value that the agent refuses. */
interface Misfit {
  path: string[];
  /** It goes on from the setting's name, as in `must be a list`. */
  demand: string;
  isSure: boolean;
  meant?: unknown;
}

/** Lists the values at some dotted paths, of which a last `*` stands for each key. */
const findValues = (document: JsonDocument, names = ''): { path: string[]; value: unknown }[] =>
  (names.match(/\S+/g) ?? []).flatMap((name) => {
    const path = name.split('.');
    const [key = '', parent] = [path.pop(), path.length > 0 ? valueAt(document, path) : document.value];
    const keys = isRecord(parent) ? (key === '*' ? Object.keys(parent) : [key]) : [];
    return keys.map((each) => ({ path: [...path, each], value: (parent as Record<string, unknown>)[each] }));
  });

const findWrongTypes = (document: JsonDocument, shapes: SettingShapes): Misfit[] =>
  Object.entries(RULES).flatMap(([shape, { words, fits, guess }]) =>
    findValues(document, shapes[shape as Shape]).flatMap(({ path, value }): Misfit | [] => {
      // Claude Code also takes a list of versions for a plugin.
      if (
        value === undefined ||
        fits(value) ||
        (path[0] === 'enabledPlugins' && path[1] && Array.isArray(value))
      )
        return [];
      // A schema grows by letting a plain value become a list or an object, so a newer agent may take those.
      const mayBeNewer =
        shape !== 'list' && shape !== 'object' && typeof value === 'object' && value !== null;
      const meant = [LONG_FORMS[path.join('.')]?.(value), guess(value)].find(fits);
      return { path, demand: `must be ${words}`, isSure: !mayBeNewer, meant };
    }),
  );

const fold = (value: unknown): string =>
  String(value)
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');

/** Agents gain choices, so an unknown one is surely wrong only where it is a known one misspelt or cut short. */
const findWrongChoices = (document: JsonDocument, { choices = {} }: SettingShapes): Misfit[] =>
  Object.entries(choices).flatMap(([name, known]) =>
    findValues(document, name).flatMap(({ path, value }): Misfit | [] => {
      if (value === undefined || known.includes(value as string)) return [];
      const word = fold(value);
      const meant = known.find(
        (choice) =>
          fold(choice) === word ||
          (word.length > 4 && (fold(choice).startsWith(word) || distance(fold(choice), word) === 1)),
      );
      const demand = `must be ${known.length > 1 ? 'one of ' : ''}${known.map((choice) => JSON.stringify(choice)).join(', ')}`;
      return { path, demand, meant, isSure: meant !== undefined || typeof value !== typeof known[0] };
    }),
  );

const findAbsent = (document: JsonDocument, { required, choices = {} }: SettingShapes): Misfit[] =>
  findValues(document, required).flatMap(({ path, value }) =>
    value === undefined
      ? { path, demand: 'is required', isSure: true, meant: choices[path.join('.')]?.[0] }
      : [],
  );

/** Finds the values that make an agent drop hooks which are otherwise sound. An unknown key is never one. */
export const judgeSettings = ({ agent, spec: { shapes }, file, document, hooks }: Config): ConfigFault[] => {
  if (!shapes || !document || hooks.length === 0) return [];
  const misfits = [findWrongTypes, findWrongChoices, findAbsent].flatMap((find) => find(document, shapes));
  return misfits.map(({ path, demand, isSure, meant }) => {
    const who = isSure ? `${agent.name} discards` : `the versions of ${agent.name} that we know discard`;
    const problem = certainIf(isSure)(
      'setting-invalid',
      `${path.join('.')} ${demand}, so ${who} the file, and no hook in it runs`,
      'correct or remove that setting',
      {
        file,
        line: document.lineOf(path),
        corrected: meant === undefined ? undefined : asSetting(path.at(-1) ?? '', meant),
      },
    );
    return { ...problem, agent, stops: hooks };
  });
};
