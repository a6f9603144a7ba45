import { copyFolderOf } from '../domain/RoleCopy';
import type { FileChange } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { foldGenerated } from '../report/fold';
import { describeChange } from '../report/wording';
import { asPrintableLines } from '../support/text';
import { type WritableChange, writeChanges } from '../support/writeChanges';

export interface SetupChange extends WritableChange {
  /** This says in a few words what the change is about. */
  purpose: string;
}

/** A part of a set-up, or of its removal, has files to write and notes for the user. */
export interface SetupPart {
  changes?: SetupChange[];
  notes?: string[];
  /** This runs after the writes, for work that is not a file of ours. */
  finish?(): Promise<void>;
}

export const withPurpose = (change: FileChange): SetupChange => ({
  ...change,
  purpose: copyFolderOf(change.path) ? 'a copied role' : change.isGenerated ? 'the runtime' : 'the hooks',
});

/** Joins changes that build on each other, as the settings and a lint-staged task do in package.json. */
export const joinChanges = (changes: SetupChange[]): SetupChange[] =>
  [...groupBy(changes, ({ path }) => path).values()].map((steps) => ({
    ...(steps[0] as SetupChange),
    after: (steps.at(-1) as SetupChange).after,
    purpose: [...new Set(steps.map(({ purpose }) => purpose))].join('; '),
  }));

/** Writes the files of all the parts or of none, and gives the report. */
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
