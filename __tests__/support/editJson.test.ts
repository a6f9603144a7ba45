import fc from 'fast-check';
import { isInputError } from '../../src/domain/errors';
import { editJson, type JsonEdit } from '../../src/support/editJson';
import { type JsonPath, parseJsonDocument } from '../../src/support/JsonDocument';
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
