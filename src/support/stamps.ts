import { lstatSync, type Stats, statSync } from 'node:fs';

const statsOf = (file: string): Stats | undefined => {
  try {
    const own = lstatSync(file, { throwIfNoEntry: false });
    // A link to nothing has its own stamp, so that it differs from no file at all.
    return (own?.isSymbolicLink() && statSync(file, { throwIfNoEntry: false })) || own;
  } catch {
    return undefined;
  }
};

/** The change time moves on every write. Unlike the modification time, no installer can set it back. */
export const stampOf = (file: string): string => {
  const stats = statsOf(file);
  return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : '';
};

/**
 * A stamp cannot be trusted if the file changed while it was read, or within one tick of the file system's
 * clock before.
 */
export const isSettled = (file: string, startedAt: number): boolean => {
  const changedAt = statsOf(file)?.ctimeMs ?? 0;
  return changedAt < startedAt - (changedAt % 1000 === 0 ? 2000 : 10);
};
