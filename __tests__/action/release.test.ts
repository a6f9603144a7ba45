import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { newFolder, TestProject } from '../harness/TestProject';
import { bashArgsOf } from './harness/workflows';

const MOVE_TAGS = bashArgsOf('.github/workflows/release.yml', 'Move the tags');

// GitHub's rule for GITHUB_TOKEN: a pushed commit's workflow files must be on a branch
const PRE_RECEIVE = `#!/bin/sh
while read -r old new ref; do
  case $ref in refs/tags/*) git diff --quiet main "$new" -- .github/workflows || exit 1 ;; esac
done
`;

test('the release workflow tags a version once, moves v1, and rolls it back past a change of the workflows', () => {
  const [project, origin] = [new TestProject(), newFolder()];
  project.git('init', '--bare', origin);
  writeFileSync(join(origin, 'hooks/pre-receive'), PRE_RECEIVE, { mode: 0o755 });

  const run = (ROLL_BACK_TO: string): number | null => {
    const checkout = newFolder();
    project.git('clone', '--depth=1', '--no-tags', '--branch=main', `file://${origin}`, checkout);
    return project.run('bash', MOVE_TAGS, { cwd: relative(project.dir, checkout), env: { ROLL_BACK_TO } })
      .status;
  };
  const release = (version: string): number | null => {
    project.editJson('package.json', (manifest) => Object.assign(manifest, { version }));
    project.write(`.github/workflows/${version}.yml`, '').write(`dist/${version}.js`, '').commitAll();
    project.git('push', origin, 'main');
    return run('');
  };
  const changesOfV1 = (tag: string): string =>
    project.git('-C', origin, 'diff', '--name-only', tag, 'v1', '--', ':!.github').output;

  expect(['1.0.0', '1.1.0', '1.2.0-rc.1', '2.0.0', '1.0.0'].map(release)).toEqual([0, 0, 0, 0, 1]);
  expect([changesOfV1('v1.1.0'), changesOfV1('v1.0.0')]).toEqual(['', 'dist/1.1.0.js\npackage.json\n']);
  expect(['9.9.9', '1.2.0-rc.1', 'v1.0.0'].map((version) => run(version) === 0)).toEqual([
    false,
    false,
    true,
  ]);
  expect(changesOfV1('v1.0.0')).toBe('');
});

test.each([
  ['1.1.0', ''],
  ['1.2.0-rc.1', ' --prerelease'],
])("the GitHub Release of %s holds that version's part of the changelog", (version, flag) => {
  const project = new TestProject()
    .write('package.json', { version })
    .write('CHANGELOG.md', `# Changelog\n## 2.0.0\nlater\n## ${version}\n### New\nthis\n## 1.0.0\nearlier\n`);
  // This stands in for gh, which needs github.com.
  const bin = newFolder();
  writeFileSync(join(bin, 'gh'), '#!/bin/sh\necho "$@"; cat\n', { mode: 0o755 });
  const step = bashArgsOf('.github/workflows/release.yml', 'Make the GitHub Release');
  expect(project.run('bash', step, { env: { PATH: `${bin}:${process.env.PATH}` } }).output).toBe(
    `release create v${version} --verify-tag --title ${version} --notes-file -${flag}\n### New\nthis\n`,
  );
});
