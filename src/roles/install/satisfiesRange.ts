import satisfies from 'semver/functions/satisfies';
import validRange from 'semver/ranges/valid';

/** A tag, a path or a URL names no version, so any version will do. */
export const satisfiesRange = ({ version, range }: { version: string; range: string }): boolean =>
  validRange(range) === null || satisfies(version, range, { includePrerelease: true });
