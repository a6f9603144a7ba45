import { Repo } from '../action/harness/Repo';
import { SETTINGS } from '../harness/TestProject';
import { checkOf, handWritten, hooksOf, ROOT } from '../health/healthKit';

const [SOUND, DEAD] = [`${ROOT}/hooks/ok.sh`, `${ROOT}/hooks/gone.sh`];
const DOUBTFUL = ['/Users/sam/a.sh', '/Users/kim/b.sh', '/Users/lee/c.sh'];
const PLUGIN = '.opencode/plugins/own.js';

const linesOf = (config: object, ...flags: string[]): string[] =>
  handWritten(config)
    .cli('check', ...flags)
    .stdout.trimEnd()
    .split('\n');

test.each([
  [hooksOf([SOUND]), '✓ nothing is broken: 1 hand-written hook'],
  [hooksOf([SOUND, ...DOUBTFUL]), '! 3 hooks are in doubt; checked 4 hand-written hooks'],
  [hooksOf([DEAD, '/Users/sam/a.sh']), '✗ 1 hook cannot run and 1 is in doubt'],
  // One hook has two faults here, and in the next case one fault stops two hooks.
  [hooksOf([DEAD], { matcher: 'bash' }), '✗ 1 hook cannot run'],
  [{ ...hooksOf([SOUND, 'true']), disableAllHooks: true }, '✗ 2 hooks cannot run'],
])('the headline counts hooks, and has a tick only where all is well: %#', (config, headline) => {
  expect(linesOf(config)[0]).toBe(headline);
});

test('a hook that is not judged is counted, and leaves the tick', () => {
  const project = handWritten(hooksOf([SOUND])).write(PLUGIN, 'export const Own = async () => ({});\n');
  expect(project.cli('check').stdout).toMatch(/^✓ .*; 1 hook is not judged\n/);
});

test('doubts of one kind share a line, which --full unfolds', () => {
  const suspectsOf = (...flags: string[]): string[] =>
    linesOf(hooksOf(DOUBTFUL), ...flags).filter((line) => line.startsWith('suspect'));
  expect(suspectsOf()).toEqual([expect.stringContaining('And 2 more of this kind')]);
  expect(suspectsOf('--full')).toHaveLength(3);
});

test('`report` does not call a repository with doubts in sync, and still exits 0', () => {
  const project = handWritten(hooksOf(DOUBTFUL));
  const { status, stdout } = project.write('a.json', checkOf(project)).cli('report', 'a.json');
  expect([status, stdout.split('\n')[0]]).toEqual([0, 'Of 1: 1 in doubt. In all, 3 hooks are in doubt.']);
});

test("the Action's summary leads with the doubts", async () => {
  const workspace = handWritten({}).write(SETTINGS, hooksOf(DOUBTFUL)).commitAll().dir;
  const step = await (await Repo.create()).run({ workspace });
  expect([step.status, step.summary.split('\n')[0]]).toEqual([0, '### 3 hooks are in doubt']);
});
