import { homedir, tmpdir } from 'node:os';
import { sep } from 'node:path';
import { realPathOf } from '../../support/realPath';

const plainOf = (path: string): string =>
  sep === '/'
    ? path
    : path
        .replaceAll('\\', '/')
        .replace(/^(\w):/, '/$1')
        .toLowerCase();

/** whether a path is the folder, or lies in it; on Windows, either may be written as Git Bash writes it */
export const isWithin = (path: string, folder: string): boolean =>
  `${plainOf(path)}/`.startsWith(plainOf(folder).replace(/\/?$/, '/'));

const TEMPORARY =
  /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|dev\/shm)\/|\/(?:appdata\/local|windows)\/temp\/|^\/[a-z]\/te?mp\//i;

const isInTemporaryFolder = (path: string): boolean =>
  TEMPORARY.test(plainOf(path)) || (isWithin(path, tmpdir()) && !isWithin(tmpdir(), path));

/** a project or a home folder that itself lies in a temporary folder is not temporary to its user */
export const isTemporary = (path: string, root: string): boolean =>
  isInTemporaryFolder(path) &&
  ![root, realPathOf(root), homedir()].some(
    (folder) => isInTemporaryFolder(folder) && isWithin(path, folder),
  );

const names = (list: string): RegExp =>
  new RegExp(`(?:^|/)(?:${list.trim().split(/\s+/).join('|')})(?:/|$)`, 'i');

/** tools fill these again by themselves, and nobody keeps work in them */
export const CACHE = names(String.raw`
  node_modules bower_components __pycache__ \.venv[^/]* \.tox \.nox \.gradle \.terraform \.dart_tool DerivedData
  \.next \.nuxt \.svelte-kit \.turbo \.angular \.astro \.expo \.vite \.nx \.docusaurus \.nyc_output \.pnpm-store
  \.[\w-]*cache \.DS_Store [^/]*\.(?:pyc|tsbuildinfo|egg-info)`);

/** these hold what a build makes, unless the project says otherwise by not ignoring them */
export const BUILD_OUTPUT = names(String.raw`
  dist[\w-]* _?build (?:cmake-)?build-[\w-]+ \.build out \.output target bin obj lib es esm cjs deps vendor Pods venv
  coverage \.coverage htmlcov _?site generated __generated__ caches? storybook-static playwright-report test-results
  cdk\.out \.serverless \.vercel [^/]*\.(?:log|o|a|so|class|map|pid)`);

/** these are build output by their name alone */
export const SURELY_BUILT = names('dist build out target coverage cache');

/** for a path that git ignores: `lib` is then build output, but `lib/local.json` is somebody's own */
export const isBuildOutput = (path: string): boolean =>
  BUILD_OUTPUT.test(path.slice(path.lastIndexOf('/') + 1)) || SURELY_BUILT.test(path);
