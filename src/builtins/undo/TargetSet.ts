import { posix } from 'node:path';
import { matchesWildcard } from '../../support/wildcard';
import type { Target } from './targets';

/** Gives the path itself, then each folder above it, up to `.`. */
export const parentsOf = (path: string): string[] =>
  path === '.' ? ['.'] : [path, ...parentsOf(posix.dirname(path))];

/** Looks targets up by a path's parents, since a command may name thousands. */
export class TargetSet {
  private readonly byPath = new Map<string, Target[]>();
  /** This holds the targets' paths, and every folder above them. */
  readonly onTheWay: Set<string>;
  readonly paths: string[];

  constructor(targets: Target[]) {
    for (const target of targets) {
      const same = this.byPath.get(target.path) ?? [];
      same.push(target);
      this.byPath.set(target.path, same);
    }
    this.paths = [...this.byPath.keys()];
    this.onTheWay = new Set(this.paths.flatMap(parentsOf));
  }

  /** Tells whether anything in the folder may be destroyed. */
  reaches(folder: string): boolean {
    return this.onTheWay.has(folder) || this.over(folder).length > 0;
  }

  /** Tells whether a target is this very path, or surely takes in all of it. */
  takesWhole(path: string): boolean {
    return this.over(path).some(({ pattern, isTrackedOnly }) => !pattern && !isTrackedOnly);
  }

  takes(file: string, { isTracked }: { isTracked: boolean }): boolean {
    return this.over(file).some(
      ({ pattern, isTrackedOnly }) =>
        (isTracked || !isTrackedOnly) &&
        (!pattern || matchesWildcard(pattern, file) || matchesWildcard(`${pattern}/*`, file)),
    );
  }

  private over(path: string): Target[] {
    return parentsOf(path).flatMap((parent) => this.byPath.get(parent) ?? []);
  }
}
