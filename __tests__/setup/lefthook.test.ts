import { join } from 'node:path';
import { parse } from 'yaml';
import { hookCommandOf } from '../../src/setup/hookLine';
import { addToLefthook, describeForLefthook, removeFromLefthook } from '../../src/setup/lefthook';
import { expectFixed, HookedProject } from '../commit/HookedProject';
import { SETTINGS } from '../harness/TestProject';

const PLACE = { root: '/repo', from: '/repo', path: 'lefthook.yml' };
const LINT =
  "# Ours.\npre-commit:\n  commands:\n    # Keep it quick.\n    lint:\n      run: 'true' # Why not?\n";

test.each([
  ['commands', LINT],
  ['CRLF and a BOM', `\uFEFF${LINT.replaceAll('\n', '\r\n')}`],
  ['a BOM before the hook', '\uFEFFpre-commit:\n  parallel: true\n'],
  [
    'jobs',
    'pre-commit: # Ours.\n    parallel: true\n    jobs:\n    - run: lint\n\npre-push:\n    jobs: []\n',
  ],
  ['another hook', '---\npre-push:\n  commands:\n    test:\n      run: |\n        npm test\n'],
  ['only comments', '# pre-commit:\n#   commands:\n'],
  ['nothing', ''],
])('a config with %s gets the command, and its bytes come back', (_name, text) => {
  const after = addToLefthook({ ...PLACE, text });
  expect(parse(after ?? '')['pre-commit'].commands['rhachet-hooks'].run.trim()).toBe(hookCommandOf(PLACE));
  expect(removeFromLefthook({ ...PLACE, text: after })).toBe(text);
});

test.each([
  'pre-commit: { commands: { lint: { run: lint } } }\n',
  'pre-commit:\n  commands: &all\n    lint:\n      run: lint\npre-push:\n  commands: *all\n',
  'base: &base\n  commands:\n    lint:\n      run: lint\npre-commit:\n  <<: *base\n',
  'pre-commit:\n  commands:\n    rhachet-hooks:\n      run: theirs\n',
  'pre-commit: [\n',
])('%j is not edited, as our command would change more than itself', (text) => {
  expect(addToLefthook({ ...PLACE, text })).toBeNull();
});

test.each(['lefthook.yml', 'lefthook.json'])('what a person is asked to add to %s is valid there', (path) => {
  const { commands } = parse(describeForLefthook({ ...PLACE, path, text: '' }).join('\n'))['pre-commit'];
  expect(commands['rhachet-hooks'].run.trim()).toBe(hookCommandOf(PLACE));
});

test('each project of a monorepo has its own command', () => {
  const web = { ...PLACE, root: '/repo/apps/web' };
  const first = addToLefthook({ ...PLACE, text: 'colors: false' });
  const both = addToLefthook({ ...web, text: first });
  expect(Object.keys(parse(both ?? '')['pre-commit'].commands)).toEqual([
    'rhachet-hooks-apps-web',
    'rhachet-hooks',
  ]);
  expect(removeFromLefthook({ ...web, text: both })).toBe(first);
});

test('a command that someone has given an option stays', () => {
  const text = `${addToLefthook({ ...PLACE, text: '' })}      skip: merge\n`;
  expect(removeFromLefthook({ ...PLACE, text })).toBe(text);
});

test.each(['lefthook.yml', '.config/lefthook.yaml'])(
  'init writes to %s once, and uninstall restores it',
  (file) => {
    const project = new HookedProject()
      .write(file, LINT)
      .write('.lintstagedrc', { '*': 'lint' })
      .init()
      .init();
    expect(project.read(file).match(/rhachet-hooks pre-commit/g)).toHaveLength(1);
    project.cli('uninstall');
    expect([project.read(file), project.has('.git/hooks/pre-commit')]).toEqual([LINT, false]);
  },
);

const { HOOK_TOOLS_DIR } = process.env;

(HOOK_TOOLS_DIR ? describe : describe.skip)('under the real lefthook', () => {
  const start = (): HookedProject => {
    const project = new HookedProject().write('lefthook.yml', LINT).init().commitAll();
    project.run(join(HOOK_TOOLS_DIR as string, 'lefthook'), ['install']);
    return project.bump().stage('package.json');
  };

  test('the commit gets the hooks at the first try', () => {
    const project = start().write('notes.txt', 'unstaged\n');
    expectFixed(project, project.commit(), ' M notes.txt\n');
  });

  test('the unstaged edits of a partly staged config, which lefthook might lose to a fix, stop the commit', () => {
    const project = start().setModel('staged').stage(SETTINGS);
    const edited = project.read(SETTINGS).replace('old-hook', 'my-hook');
    const { status, output } = project.write(SETTINGS, edited).commit();
    expect([status, output]).toEqual([1, expect.stringContaining('has unstaged edits')]);
    expect(project.read(SETTINGS)).toBe(edited);
  });
});
