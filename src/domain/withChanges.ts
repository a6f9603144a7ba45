import type { FileChange, Snapshot } from './Snapshot';

/** the project as it will be once some files have changed */
export const withChanges = (snapshot: Snapshot, changes: FileChange[]): Snapshot => ({
  ...snapshot,
  read: async (path) => {
    const change = changes.find((candidate) => candidate.path === path);
    return change ? change.after : snapshot.read(path);
  },
});
