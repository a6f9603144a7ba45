import { TestProject } from '../../harness/TestProject';
import {
  AUDIT,
  allStoredIn,
  auditedProject,
  followUpsOf,
  recordsOf,
  report,
  SECRET,
} from './support/auditKit';

describe('the record', () => {
  test('an empty step gets ids, defaults and the time', () => {
    const project = auditedProject();
    expect(report(project, {})).toMatchObject({ status: 0, stderr: '' });
    const [record] = recordsOf(project);
    expect(record).toMatchObject({ runType: 'AUTOPILOT', agentRole: 'FOREMAN', stepStatus: 'completed' });
    expect(`${record.runId} ${record.stepId}`).toMatch(/^run-\w+ step-\w+$/);
    expect(Math.abs(Date.now() - Date.parse(record.timestamp))).toBeLessThan(120_000);
  });

  test('stdin with a BOM, any letter case and nulls gives the same as clean input', () => {
    const project = auditedProject();
    const step = {
      runType: ' resolve',
      agentRole: 'Coder',
      stepStatus: 'FAILED',
      runId: null,
      durationMs: '40',
    };
    project
      .write('src/a.ts', '')
      .cliWith({ input: `\uFEFF${JSON.stringify(step)}\r\n`, cwd: 'src' }, 'after-message');
    expect(recordsOf(project)).toMatchObject([
      { runType: 'RESOLVE', agentRole: 'CODER', stepStatus: 'failed', durationMs: 40 },
    ]);
  });

  test.each([
    ['{"runType":"coding"}', 'TRIAGE, PLAN, RESOLVE, REVIEW, AUTOPILOT'],
    ['{"agentRole":"boss"}', 'FOREMAN, TRIAGE, PLANNER, CODER, VALIDATOR, REVIEWER'],
    ['{"stepStatus":"meh"}', 'completed, failed, partial, deferred'],
    ['{"run_type":"PLAN"}', 'did you mean "runType"'],
    ['{"followUps":["a"]}', 'move it into metadata'],
    ['{"metadata":{"followUps":[{}]}}', 'not a list of up to 100 strings'],
    ['{"timestamp":"step 2"}', 'timestamp is not a time'],
    ['{"durationMs":-1}', 'not a count of milliseconds'],
    [`{"metadata":{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}}`, 'nested more than 20 levels'],
    ['[]', 'one JSON object'],
    ['{runType:PLAN}', 'not JSON'],
    ['', 'no step was given'],
  ])('bad input %# is refused with its cause, and nothing is stored', (json, cause) => {
    const project = auditedProject();
    expect(project.cli('after-message', json)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(recordsOf(project)).toEqual([]);
  });
});

describe('secrets', () => {
  test('none is stored, wherever in the step it stands', () => {
    const project = auditedProject();
    const metadata = {
      deep: [{ note: `uses ${SECRET}`, [SECRET]: 1 }],
      db: { password: 'plain-words', apiKeys: ['other-words'] },
      tokens: { input: 900 },
      followUps: [`rotate ${SECRET}`],
    };
    report(project, { inputSummary: SECRET, metadata });
    expect(allStoredIn(project)).not.toMatch(new RegExp(`${SECRET}|plain-words|other-words`));
    expect(recordsOf(project)[0].metadata).toMatchObject({
      tokens: { input: 900 },
      deep: [{ note: 'uses [redacted]' }],
    });
  });

  test('a flag or a `name` beside a value gives it away, and generated ids stay', () => {
    const project = auditedProject();
    const runId = 'ses_4f9KqZ2xWv7TbN3mRj8LcYp1Hd';
    const metadata = {
      args: ['--password', 'hunter', '-v'],
      env: { name: 'DB_PASS', value: 'hunter' },
      pass: 12,
    };
    report(project, { runId, metadata });
    expect(recordsOf(project)).toMatchObject([
      {
        runId,
        stepId: expect.stringMatching(/^step-\w+$/),
        metadata: { args: ['--password', '[redacted]', '-v'], env: { value: '[redacted]' }, pass: 12 },
      },
    ]);
  });

  test('the cut at 2,000 characters leaves no part of one', () => {
    const project = auditedProject();
    report(project, { outputSummary: `${'word '.repeat(396)}${SECRET} ${'more '.repeat(50)}` });
    const { outputSummary } = recordsOf(project)[0];
    expect(outputSummary).toHaveLength(2000);
    expect(outputSummary).not.toContain('ghp_');
  });
});

describe('on and off', () => {
  const BEADS = { RHACHET_HOOKS_BEADS_ENABLED: 'true' };

  test.each([
    ['nothing is set', {}, {}],
    ['only debugging is on', {}, { RHACHET_HOOKS_DEBUG: '1' }],
    ['a switch says false', {}, { RHACHET_HOOKS_BEADS_ENABLED: 'false' }],
    ['audit is false, whatever else', { audit: false, roles: ['auditor'] }, BEADS],
  ])('off where %s', (_, settings, env) => {
    const project = new TestProject().configure(settings);
    expect(report(project, {}, { env })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('auditing is off'),
    });
    expect(project.has(AUDIT)).toBe(false);
  });

  test.each([
    ['the role is named', { roles: ['auditor'] }, {}],
    ['audit is an object', { audit: {} }, {}],
    ['a switch is on', {}, BEADS],
  ])('on where %s', (_, settings, env) => {
    const project = new TestProject().configure(settings);
    report(project, {}, { env });
    expect(recordsOf(project)).toHaveLength(1);
  });

  test('on by rhachet-hooks.json, from a subfolder of a project with no package.json', () => {
    const project = new TestProject().remove('package.json').write('rhachet-hooks.json', '{ "audit": true }');
    report(project.write('src/a.py', ''), {}, { cwd: 'src' });
    expect(recordsOf(project)).toHaveLength(1);
  });

  test('a switch outranks the setting, and a mistyped one costs its sink alone', () => {
    const project = auditedProject({ agentfs: true });
    const env = { RHACHET_HOOKS_AGENTFS_ENABLED: '0', RHACHET_HOOKS_BEADS_ENABLED: 'ture' };
    const { stdout, stderr } = report(project, {}, { env });
    expect(stdout).toContain('(local)');
    expect(stderr).toMatch(/^warning: .*BEADS_ENABLED is "ture".*\n$/);
  });
});

describe('follow-ups', () => {
  test('one that comes again stays one, and is finished by id or by title', () => {
    const project = auditedProject();
    report(project, { metadata: { followUps: ['Add tests', 'Write docs', 'Tune the cache'] } });
    report(project, { metadata: { followUps: 'add  tests.' } });
    expect(followUpsOf(project)).toHaveLength(3);
    const { id } = followUpsOf(project).find(({ title }) => title === 'Write docs');
    const { stderr } = report(project, { metadata: { finishedFollowUps: [id, 'ADD TESTS', 'never left'] } });
    expect(followUpsOf(project)).toMatchObject([{ title: 'Tune the cache' }]);
    expect(stderr).toMatch(/^warning: "never left" is no open follow-up.*\n$/);
  });

  test('a step that failed is open until the same step, or the same task, completes', () => {
    const project = auditedProject();
    report(project, { stepStatus: 'failed', inputSummary: 'port the parser' });
    report(project, { stepStatus: 'partial', runId: 'r', stepId: 's', outputSummary: 'half' });
    report(project, { stepStatus: 'failed', runType: 'REVIEW', inputSummary: 'review it' });
    expect(followUpsOf(project)).toHaveLength(2);
    report(project, { inputSummary: 'port the parser' });
    report(project, { runId: 'r', stepId: 's', outputSummary: 'all' });
    expect(followUpsOf(project)).toEqual([]);
  });
});

describe("a team's own sinks", () => {
  test('one that throws, one that hangs and one that is absent harm no other', () => {
    const project = auditedProject({ sinks: ['throws.mjs', 'hangs.mjs', 'absent.mjs', './works.cjs'] })
      .write(
        'throws.mjs',
        'export default { afterStep(step) { step.inputSummary = ""; throw new Error("no luck"); } };',
      )
      .write(
        'hangs.mjs',
        'export default { afterStep: () => new Promise(() => setInterval(() => {}, 1000)) };',
      )
      .write(
        'works.cjs',
        'module.exports = { afterStep: (step) => require("fs").writeFileSync("got", step.inputSummary) };',
      );
    const { status, stdout, stderr } = report(project, { inputSummary: `use ${SECRET}` });
    expect(status).toBe(0);
    expect(stdout).toContain('(local, ./works.cjs)');
    expect(stderr).toMatch(
      /"throws.mjs" failed: no luck\n.*"hangs.mjs" failed: it took longer.*\n.*"absent.mjs" failed/,
    );
    expect(project.read('got')).toBe('use [redacted]');
  });
});

test('--json gives the terminal no control character', () => {
  const outputSummary = 'a\u009b2J\u202eb';
  const { stdout } = auditedProject().cli('after-message', '--json', JSON.stringify({ outputSummary }));
  expect(stdout).not.toMatch(/[^\n -~]/);
  expect(JSON.parse(stdout).step.outputSummary).toBe(outputSummary);
});

test('a timestamp in seconds is refused, and not filed under 1970', () => {
  expect(report(auditedProject(), { timestamp: 1767225600 })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('timestamp is not a time'),
  });
});

test('a variable that is named as a secret is blanked, whatever its value', () => {
  const project = auditedProject();
  report(project, { metadata: { DB_PASS: 'hunter', STRIPE_KEY: 'hunter', issue_key: 'APP-1' } });
  expect(recordsOf(project)[0].metadata).toEqual({
    DB_PASS: '[redacted]',
    STRIPE_KEY: '[redacted]',
    issue_key: 'APP-1',
  });
});
