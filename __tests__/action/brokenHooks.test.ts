import { SETTINGS } from '../harness/TestProject';
import { hooksOf, SCRIPT } from '../health/healthKit';
import { AUTOFIX, bootHooks, Repo } from './harness/Repo';

test('with no role and no install, a hook that the commit breaks is an annotation, an output and a table', async () => {
  const repo = await Repo.create();
  repo.dev
    .remove('package.json')
    .remove('node_modules')
    .write('guard.sh', SCRIPT)
    .write(SETTINGS, hooksOf(['./guard.sh'], { timeout: 5000 }));
  const workspace = repo.push().checkOut();
  // as an install script might
  repo.dev.run('chmod', ['+x', `${workspace}/guard.sh`]);
  const step = await repo.run({ workspace, inputs: { token: '' } });
  expect(step).toMatchObject({ status: 1, outputs: { drift: 'false', broken: 'true' } });
  expect(step.commands[0]).toMatchObject({
    name: 'error',
    properties: { title: 'Broken hook', file: SETTINGS, line: '7' },
  });
  expect(step.verdict).toContain('allowBroken');
  expect(step.summary).toMatchSnapshot();

  repo.dev.run('chmod', ['+x', 'guard.sh']);
  expect(await repo.push().run({ inputs: { token: '' } })).toMatchObject({
    status: 0,
    outputs: { broken: 'false' },
    commands: Array(2).fill({ name: 'notice', properties: { file: SETTINGS, line: '7' } }),
  });
});

test('mode fix opens its pull request for the drift, and then fails for the broken hook', async () => {
  const repo = await Repo.create();
  repo.upgrade(bootHooks('hooks/gone.sh')).push();
  expect(await repo.run({ inputs: { mode: 'fix' } })).toMatchObject({
    status: 1,
    outputs: { drift: 'true', broken: 'true', operation: 'created' },
    verdict: expect.stringContaining('1 hook cannot run'),
  });
});

test('committed conflict markers in what we own are drift, which mode fix resolves, and no broken hook', async () => {
  const repo = await Repo.create();
  const conflicted = repo.dev
    .read(SETTINGS)
    .replace(
      /^.*"timeout": 5.*\n/m,
      (line) => `<<<<<<< a\n${line}=======\n${line.replace('5', '6')}>>>>>>> b\n`,
    );
  repo.dev.write(SETTINGS, conflicted);
  expect(await repo.push().run({ inputs: { mode: 'fix' } })).toMatchObject({
    status: 0,
    outputs: { drift: 'true', broken: 'false', operation: 'created' },
  });
  expect(repo.git('show', `${AUTOFIX}:${SETTINGS}`)).not.toContain('<<<<<<<');
  expect(repo.dev.cli('doctor').stdout).not.toContain('no hook in this file runs');
});
