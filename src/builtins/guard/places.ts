import { homedir, tmpdir } from 'node:os';
import { comparable, isBelow, isWithin } from '../../support/paths';
import { realPathOf } from '../../support/realPath';

const TEMPORARY =
  /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|dev\/shm)\/|\/(?:appdata\/local|windows)\/temp\/|^\/[a-z]\/te?mp\//i;

/** On macOS, `/tmp` and `/var` are links into `/private`, and a path may be spelt either way. */
export const isInTemporaryFolder = (path: string): boolean =>
  TEMPORARY.test(comparable(path)) ||
  [tmpdir(), realPathOf(tmpdir())].some((folder) => isBelow(path, folder));

/** A project or a home folder that itself lies in a temporary folder is not temporary to its user. */
export const isTemporary = (path: string, root: string): boolean =>
  isInTemporaryFolder(path) &&
  ![root, realPathOf(root), homedir()].some(
    (folder) => isInTemporaryFolder(folder) && isWithin(path, folder),
  );

const names = (list: string): RegExp =>
  new RegExp(`(?:^|/)(?:${list.trim().split(/\s+/).join('|')})(?:/|$)`, 'i');

/** Tools fill these again by themselves, and nobody keeps work in them. */
export const CACHE = names(String.raw`
  node_modules bower_components __pycache__ \.venv[^/]* \.tox \.nox \.gradle \.terraform \.dart_tool DerivedData
  \.next \.nuxt \.svelte-kit \.turbo \.angular \.astro \.expo \.vite \.nx \.docusaurus \.nyc_output \.pnpm-store
  \.[\w-]*cache \.DS_Store [^/]*\.(?:pyc|tsbuildinfo|egg-info)`);

/** These hold what a build makes, unless the project says otherwise by not ignoring them. */
export const BUILD_OUTPUT = names(String.raw`
  dist[\w-]* _?build (?:cmake-)?build-[\w-]+ \.build out \.output target bin obj lib es esm cjs deps vendor Pods venv
  coverage \.coverage htmlcov _?site generated __generated__ caches? storybook-static playwright-report test-results
  cdk\.out \.serverless \.vercel [^/]*\.(?:log|o|a|so|class|map|pid)`);

/** These are build output by their name alone. */
export const SURELY_BUILT = names('dist build out target coverage cache');

/** This judges a path that git ignores: `lib` is then build output, but `lib/local.json` is somebody's own. */
export const isBuildOutput = (path: string): boolean =>
  BUILD_OUTPUT.test(path.slice(path.lastIndexOf('/') + 1)) || SURELY_BUILT.test(path);
