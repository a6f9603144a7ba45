// opt-in, as it needs Python: set HOOK_TOOLS_DIR to the folder that holds `pre-commit`

import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';
import { expectFixed, HookedProject } from './HookedProject';

const { HOOK_TOOLS_DIR } = process.env;

(HOOK_TOOLS_DIR ? describe : describe.skip)('under the pre-commit framework', () => {
  const start = (): HookedProject => {
    const release = new TestProject();
    for (const name of ['dist', '.pre-commit-hooks.yaml'])
      cpSync(join(PRODUCT, name), release.path(name), { recursive: true });
    const rev = release.commitAll().git('rev-parse', 'HEAD').stdout.trim();
    const project = new HookedProject();
    project.write(
      '.pre-commit-config.yaml',
      `repos:\n- repo: ${release.dir}\n  rev: '${rev}'\n  hooks:\n  - id: rhachet-hooks\n`,
    );
    project
      .init()
      .commitAll()
      .run(join(HOOK_TOOLS_DIR as string, 'pre-commit'), ['install']);
    return project.bump().stage('package.json');
  };

  test('the commit gets the hooks at the first try', () => {
    const project = start().write('notes.txt', 'unstaged\n');
    expectFixed(project, project.commit(), ' M notes.txt\n');
  });

  test('unstaged edits in the config, which the framework might lose to a fix, stop the commit instead', () => {
    const project = start();
    const edited = project.read(SETTINGS).replace('"timeout": 5', '"timeout": 50');
    const { status, output } = project.write(SETTINGS, edited).commit();
    expect([status, output]).toEqual([1, expect.stringContaining('has unstaged edits')]);
    expect([project.read(SETTINGS), project.status()]).toEqual([edited, ` M ${SETTINGS}\nM  package.json\n`]);
  });
});
