import { groupBy } from '../domain/values';
import { foldGenerated } from '../report/fold';
import { describeChange } from '../report/wording';
import { asPrintableLines } from '../support/text';
import { type WritableChange, writeChanges } from '../support/writeChanges';

export interface SetupChange extends WritableChange {
  /** in a few words, what it is about */
  purpose: string;
}

/** one part of a set-up, or of its removal: the files to write, and what is left for the user to know or do */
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
    purpose: [...new Set(steps.map(({ purpose }) => purpose))].join('; '),
  }));

/** writes all the parts' files or none, and gives the report */
export const applySetup = async (input: {
  root: string;
  parts: SetupPart[];
  isDryRun?: boolean;
}): Promise<string> => {
  const { root, parts, isDryRun } = input;
  const changes = joinChanges(parts.flatMap((part) => part.changes ?? []));
  if (!isDryRun) {
    writeChanges({ root, changes });
    for (const part of parts) await part.finish?.();
  }
  return asPrintableLines([
    ...foldGenerated(changes).map(
      (change) => `${isDryRun ? 'would have ' : ''}${describeChange(change)}: ${change.purpose}`,
    ),
    ...(changes.length === 0 ? ['nothing to change'] : []),
    ...parts.flatMap((part) => part.notes ?? []),
  ]);
};
