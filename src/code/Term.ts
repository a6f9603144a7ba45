/** Python, JavaScript and TypeScript are all parsed into these terms, so that one walk serves the three. `at` is an offset in the source. */
export type Term =
  | { is: 'text'; text: string }
  | { is: 'name'; name: string; at: number }
  | { is: 'concat'; parts: Term[] }
  | { is: 'list'; items: Term[] }
  /** An entry with no key is spread into the record. A class is a record of its methods. */
  | { is: 'record'; entries: [key: Term | null, value: Term][] }
  | { is: 'member'; of: Term; key: Term; at: number }
  | { is: 'call'; callee: Term; args: Term[]; named?: [string, Term][]; at: number }
  /** The value is that of any option, as with `a || b`. Only the first is sure to be evaluated. */
  | { is: 'either'; options: Term[] }
  | { is: 'equals' | 'exceeds'; left: Term; right: Term; isNegated: boolean }
  /** The value is that of the last step. */
  | { is: 'steps'; steps: Term[] }
  /** The parts are evaluated, and the value is unknown. */
  | { is: 'other'; parts: Term[] }
  /** The target is a name, a member, or a list or record of targets. */
  | { is: 'set'; target: Term; value: Term; declares: boolean }
  | { is: 'if'; test: Term; yes: Term; no: Term }
  /** It is true in the file that was started, and false in one that is imported. */
  | { is: 'isMain' }
  | { is: 'loop'; target?: Term; over: Term; body: Term }
  | { is: 'try'; body: Term; handlers: Term[] }
  | { is: 'function'; params: [target: Term, fallback?: Term][]; body: Term; text: string }
  | { is: 'return' | 'throw'; value: Term; at: number }
  /** `names` are what Python takes from the module, each of which may be a file of its own. */
  | { is: 'import'; from: Term; by: 'import' | 'require'; names?: string[]; at: number };

export interface Parsed {
  /** It is null where the parser gave up. */
  term: Term | null;
  /** This is set only for what is an error in every version of the language. */
  error?: { at: number; message: string; corrected?: string };
  /** The offset of the first `import` or `export` statement. */
  moduleSyntaxAt?: number;
}

export const text = (value: string): Term => ({ is: 'text', text: value });
export const steps = (list: Term[]): Term => ({ is: 'steps', steps: list });
export const other = (parts: Term[] = []): Term => ({ is: 'other', parts });
export const nameOf = (name: string, at = 0): Term => ({ is: 'name', name, at });
export const declare = (target: Term, value: Term): Term => ({ is: 'set', target, value, declares: true });
export const member = (of: Term, key: string, at: number): Term => ({ is: 'member', of, key: text(key), at });
export const NOTHING = text('');

/** Writes `<`, `>`, `<=` or `>=` as a test of whether one side exceeds the other. */
export const orderOf = (left: Term, operator: string, right: Term): Term => ({
  is: 'exceeds',
  ...(operator === '>' || operator === '<=' ? { left, right } : { left: right, right: left }),
  isNegated: operator.endsWith('='),
});

/** A `switch` or a `match` as a chain of conditions. A case with no values is the default. */
export const chainOf = (subject: Term, cases: { values: Term[]; body: Term }[]): Term => {
  const held = nameOf('<subject>');
  const chain = cases
    .filter(({ values }) => values.length > 0)
    .reduceRight(
      (no: Term, { values, body }): Term => {
        const options = values.map((right): Term => ({ is: 'equals', left: held, right, isNegated: false }));
        return { is: 'if', test: { is: 'either', options }, yes: body, no };
      },
      cases.find(({ values }) => values.length === 0)?.body ?? NOTHING,
    );
  return steps([declare(held, subject), chain]);
};
