import { groupBy } from '../domain/values';
import type { WritableChange } from '../support/writeChanges';

interface SetupChange extends WritableChange {
  /** in a few words, what it adds */
  purpose: string;
}

/** one part of a set-up: the files to write, and what is left for the user to know or do */
export interface SetupPart {
  changes?: SetupChange[];
  notes?: string[];
  /** for what is no file of ours to write */
  finish?(): Promise<void>;
}

/** changes that build on each other, as the settings and a lint-staged task do in package.json, become one */
export const joinChanges = (changes: SetupChange[]): SetupChange[] =>
  [...groupBy(changes, ({ path }) => path).values()].map((steps) => ({
    ...(steps[0] as SetupChange),
    after: (steps.at(-1) as SetupChange).after,
    purpose: steps.map(({ purpose }) => purpose).join('; '),
  }));
