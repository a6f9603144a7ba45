import fc from 'fast-check';
import { isInputError } from '../../src/domain/errors';
import { editJson, type JsonEdit } from '../../src/support/editJson';
import { type JsonPath, parseJsonDocument } from '../../src/support/JsonDocument';
import { formatJsonFile } from '../../src/support/layOutJson';
import type { Json } from '../harness/TestProject';

const RUNS = { seed: 7, numRuns: 1500 };
const open = (text: string) => parseJsonDocument({ file: 'f.json', text, allowsComments: true });

const value = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, null, 'a/b', '"//,]', '\\'),
    fc.array(tie('any'), { maxLength: 3 }),
    tie('object'),
  ),
  object: fc.dictionary(fc.constantFrom('a', 'b', 'c'), tie('any'), { noNullPrototype: true }),
})).object;

const GAPS = ['', '', ' ', '\n  ', '\r\n\t', '/* NOTE, ] */', ' // NOTE, }\n'];

/** JSON with blanks and comments wherever they may stand */
const scatter = (json: Json, pick: (count: number) => number): string =>
  (JSON.stringify(json).match(/"(?:\\.|[^"\\])*"|\w+|./g) ?? [])
    .map((token) => GAPS[pick(GAPS.length)] + token)
    .join('');

/** random edits of a value, and the value that they should give */
const mutate = (json: Json, path: JsonPath, pick: (count: number) => number, edits: JsonEdit[]): Json => {
  if (typeof json !== 'object' || json === null) return json;
  const isList = Array.isArray(json);
  const kept = Object.entries<Json>(json).flatMap(([name, child]): [string, Json][] => {
    const at = [...path, isList ? Number(name) : name];
    const choice = pick(5);
    if (choice > 1) return [[name, mutate(child, at, pick, edits)]];
    edits.push(choice === 0 ? { remove: at } : { set: at, value: 'new' });
    return choice === 0 ? [] : [[name, 'new']];
  });
  for (const name of ['x', 'y'].slice(pick(4))) {
    edits.push(isList ? { append: path, value: { z: [1] } } : { set: [...path, name, 'z'], value: [1] });
    kept.push([name, { z: [1] }]);
  }
  return isList ? kept.map(([, child]) => child) : Object.fromEntries(kept);
};

test('any edits of any layout give the right value', () => {
  fc.assert(
    fc.property(value, fc.infiniteStream(fc.nat()), (json, numbers) => {
      const pick = (count: number): number => numbers.next().value % count;
      const document = open(scatter(json, pick));
      const edits: JsonEdit[] = [];
      const expected = mutate(json, [], pick, edits);
      expect(open(editJson({ document, edits })).value).toEqual(expected);
    }),
    RUNS,
  );
});

test('a damaged text is read as JSON.parse reads it, or is an error with a line', () => {
  fc.assert(
    fc.property(
      value,
      fc.nat(),
      fc.nat(3),
      fc.string({ maxLength: 2, unit: fc.constantFrom(...'{}[],:"\\a1 \n\u00a0\0') }),
      (json, at, cut, junk) => {
        const whole = JSON.stringify(json, null, 1);
        const text = whole.slice(0, at % whole.length) + junk + whole.slice((at % whole.length) + cut);
        let read: unknown;
        try {
          read = parseJsonDocument({ file: 'f.json', text }).value;
        } catch (error) {
          expect(isInputError(error) && error.line).toBeGreaterThan(0);
          return;
        }
        expect(read).toEqual(JSON.parse(text.trim() || '{}'));
      },
    ),
    RUNS,
  );
});

test.each([
  ['{"l": [1, 2, 3]}', 0, '{"l": [2, 3]}'],
  ['{"l": [1, 2, 3]}', 2, '{"l": [1, 2]}'],
  ['{"l": [\n  1\n]}', 0, '{"l": []}'],
  ['{"l": [\n  1, // one\n  2 // two\n]}', 1, '{"l": [\n  1 // one\n   // two\n]}'],
])('removing from %j keeps the layout and each comment', (text, index, expected) => {
  expect(editJson({ document: open(text), edits: [{ remove: ['l', index] }] })).toBe(expected);
});

// Prettier 3 leaves each of the expected texts as it is.
describe("Prettier's layout", () => {
  const long = 'x'.repeat(66);
  const lines = (...texts: string[]): string => `${texts.join('\n')}\n`;
  const short = lines('{', '  "l": ["a"]', '}');
  const broken = lines('{', '  "l": [', '    "a",', `    "${long}"`, '  ]', '}');

  test.each<[string, string, JsonEdit, string]>([
    ['a new short list', '', { set: ['l'], value: ['a'] }, short],
    ['a list that outgrows its line', short, { append: ['l'], value: long }, broken],
    ['a list that fits on one line again', broken, { remove: ['l', 1] }, short],
    [
      'an object of one line that outgrows it',
      lines('{ "l": ["a"] }'),
      { set: ['k'], value: long },
      lines('{', '  "l": ["a"],', `  "k": "${long}"`, '}'),
    ],
    [
      'a line that a new comma makes too long',
      lines('{', `  "l": ["${long}xxx"]`, '}'),
      { set: ['k'], value: 1 },
      lines('{', '  "l": [', `    "${long}xxx"`, '  ],', '  "k": 1', '}'),
    ],
    [
      'a list beside a comment',
      lines('{', '  // why', '  "k": 1', '}'),
      { set: ['l'], value: ['a'] },
      lines('{', '  // why', '  "k": 1,', '  "l": ["a"]', '}'),
    ],
  ])('holds for %s', (_what, text, edit, expected) =>
    expect(editJson({ document: open(text), edits: [edit] })).toBe(expected),
  );

  test('is that of npm in a package.json', () => {
    const document = parseJsonDocument({ file: 'package.json', text: lines('{', '  "l": "a"', '}') });
    expect(editJson({ document, edits: [{ set: ['l'], value: ['a', long] }] })).toBe(broken);
  });

  test('has trailing commas in a .jsonc file', () => {
    const text = lines('{', '  "l": ["a"],', '}');
    const document = parseJsonDocument({ file: 'f.jsonc', text, allowsTrailingCommas: true });
    expect(editJson({ document, edits: [{ append: ['l'], value: long }] })).toBe(
      lines('{', '  "l": [', '    "a",', `    "${long}",`, '  ],', '}'),
    );
  });

  test('is not forced on a list that the team laid out in another way', () =>
    expect(
      editJson({
        document: open(lines('{', '  "l": [', '    "a"', '  ]', '}')),
        edits: [{ append: ['l'], value: 'b' }],
      }),
    ).toBe(lines('{', '  "l": [', '    "a",', '    "b"', '  ]', '}')));

  test('holds for a whole file of ours', () =>
    expect([{ l: ['a'] }, { l: ['a', long] }].map((value) => formatJsonFile(value))).toEqual([
      short,
      broken,
    ]));
});
