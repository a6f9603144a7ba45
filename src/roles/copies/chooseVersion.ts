import compare from 'semver/functions/compare';
import { InputError } from '../../domain/errors';
import type { Origin } from '../../domain/RoleCopy';
import { suggest } from '../../support/suggest';
import type { Source } from './parseSource';

export type Pin = Pick<Origin, 'ref' | 'commit' | 'pinnedTo'>;

/** These are a repository's commits by the full names of its refs. */
type Refs = Map<string, string>;

const TAGS = 'refs/tags/';
const BRANCHES = 'refs/heads/';

const namesIn = (refs: Refs, prefix: string): string[] =>
  [...refs.keys()].flatMap((ref) => (ref.startsWith(prefix) ? ref.slice(prefix.length) : []));

/** As in git, a tag wins over a branch of the same name. */
export const resolveRef = ({ repository, ref }: Source, refs: Refs): Pin => {
  if (ref && /^[\da-f]{40}$/i.test(ref)) return { ref: null, commit: ref.toLowerCase(), pinnedTo: 'commit' };
  const tagged = ref && refs.get(TAGS + ref);
  if (tagged) return { ref, commit: tagged, pinnedTo: 'tag' };
  const head = refs.get(ref ? BRANCHES + ref : 'HEAD');
  if (head) return { ref, commit: head, pinnedTo: 'branch' };

  const known = [...namesIn(refs, TAGS).reverse(), ...namesIn(refs, BRANCHES)];
  const fix = known.length > 0 ? `name one after #, such as ${known.slice(0, 5).join(', ')}` : undefined;
  if (!ref) throw new InputError(`${repository} has no default branch`, { fix });
  throw new InputError(`${repository} has no tag or branch "${ref}"${suggest({ word: ref, known })}`, {
    fix: /^[\da-f]{7,}$/i.test(ref) ? 'for a commit, give all 40 characters of its id' : fix,
  });
};

interface Version {
  tag: string;
  /** Tags such as `v1.2.0`, `v1` and `safety@1.2.0` belong to different series. */
  series: string;
  major: number;
  semver: string;
  isPrerelease: boolean;
}

const parseVersion = (tag: string): Version | [] => {
  const match =
    /^((?:.*?[^\w.])??v?)(\d{1,9}(?:\.\d{1,9}){0,2})(-[A-Za-z][\dA-Za-z-]*(?:\.(?:0|[1-9]\d*))?)?$/.exec(tag);
  if (!match) return [];
  const [, prefix, digits = '', prerelease = ''] = match;
  const numbers = digits.split('.').map(Number);
  const [major = 0, minor = 0, patch = 0] = numbers;
  const semver = `${major}.${minor}.${patch}${prerelease}`;
  return { tag, series: `${prefix} ${numbers.length}`, major, semver, isPrerelease: prerelease !== '' };
};

const findNewerTag = (tag: string, refs: Refs, isLatest?: boolean): string | undefined => {
  const [current] = [tag].flatMap(parseVersion);
  if (!current) return undefined;
  return namesIn(refs, TAGS)
    .flatMap(parseVersion)
    .filter(({ series, major }) => series === current.series && (isLatest || major === current.major))
    .filter(({ isPrerelease }) => current.isPrerelease || !isPrerelease)
    .filter(({ semver }) => compare(semver, current.semver) > 0)
    .sort((a, b) => compare(a.semver, b.semver))
    .at(-1)?.tag;
};

export interface NextVersion {
  /** It is absent where the copy stays. */
  next?: Pin;
  /** The recorded tag now names this commit, or is gone if this is null. */
  movedTo?: string | null;
  /** Only `--latest` would take this tag. */
  newerMajor?: string;
}

/** Finds where `update` takes a copy. A tag that has moved is never followed. */
export const chooseNextVersion = (input: {
  source: Source;
  pin: Pin;
  refs: Refs;
  isLatest?: boolean;
}): NextVersion => {
  const { source, pin, refs } = input;
  if (pin.pinnedTo === 'branch') {
    const branches = new Map([...refs].filter(([ref]) => !ref.startsWith(TAGS)));
    const next = resolveRef({ ...source, ref: pin.ref }, branches);
    return next.commit === pin.commit ? {} : { next };
  }
  const tag = pin.ref as string;
  const [newer, newest] = [findNewerTag(tag, refs, input.isLatest), findNewerTag(tag, refs, true)];
  const now = refs.get(TAGS + tag) ?? null;
  return {
    ...(newer && { next: resolveRef({ ...source, ref: newer }, refs) }),
    ...(now !== pin.commit && { movedTo: now }),
    ...(newest !== newer && { newerMajor: newest }),
  };
};
