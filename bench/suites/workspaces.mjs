import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, makeProject, write } from '../project.mjs';

const ROLES = 'rhachet-roles-acme';
const OTHERS_PER_WORKSPACE = 20;

const pnpmImporter = (folder) =>
  `  ${folder}:\n    devDependencies:\n      ${ROLES}:\n        specifier: 1.0.0\n        version: 1.0.0\n`;

/** The role package stands last in each, where a search from the top would cost most. */
const LOCKFILES = {
  'package-lock.json': (_folders, others) => ({
    packages: Object.fromEntries(
      [...others, ROLES].map((name) => [
        `node_modules/${name}`,
        { version: '1.0.0', integrity: 'x'.repeat(90) },
      ]),
    ),
  }),
  'pnpm-lock.yaml': (folders, others) =>
    `importers:\n\n${folders.map(pnpmImporter).join('\n')}\npackages:\n\n${others.map((name) => `  ${name}@1.0.0:\n    resolution: {integrity: ${'x'.repeat(90)}}\n`).join('\n')}`,
  'yarn.lock': (_folders, others) =>
    [...others, ROLES]
      .map((name) => `${name}@1.0.0:\n  version "1.0.0"\n  integrity ${'x'.repeat(90)}\n`)
      .join('\n'),
  'bun.lock': (_folders, others) =>
    `{\n  "packages": {\n${[...others, ROLES].map((name) => `    "${name}": ["${name}@1.0.0", "", {}, "${'x'.repeat(90)}"],\n`).join('')}  }\n}\n`,
};

/** Only the workspaces depend on the role package, so a check reads them all, and looks each up in the lockfile. */
const checkMonorepo = ({ lockfile, count, isListed }) => {
  const cwd = makeProject();
  const folders = Array.from({ length: count }, (_, index) => `packages/p${index}`);
  const others = Array.from({ length: count * OTHERS_PER_WORKSPACE }, (_, index) => `other${index}`);
  const manifest = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
  delete manifest.devDependencies[ROLES];
  write(cwd, 'package.json', { ...manifest, workspaces: isListed ? folders : ['packages/*'] });
  for (const folder of folders)
    write(cwd, `${folder}/package.json`, { devDependencies: { [ROLES]: '1.0.0' } });
  write(cwd, lockfile, LOCKFILES[lockfile](folders, others));
  const name = `check, ${count} workspaces${isListed ? ' listed by name' : ''}, ${others.length} packages in ${lockfile}`;
  return { name, cwd, args: [CLI, 'check'], prints: 'in sync', rounds: 3 };
};

/** Ten times the workspaces and lockfile should take at most ten times as long. */
export default () => ({
  cases: [
    ...Object.keys(LOCKFILES).map((lockfile) => ({ lockfile })),
    { lockfile: 'package-lock.json', isListed: true },
  ].flatMap((shape) => [200, 2000].map((count) => checkMonorepo({ ...shape, count }))),
});
