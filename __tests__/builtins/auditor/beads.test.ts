import { readFileSync } from 'node:fs';
import { CLEAN_ENV, type Json, type Outcome, PRODUCT } from '../../harness/TestProject';
import { AUDIT, auditedProject, report, reportAtOnce, SECRET } from './support/auditKit';

const STAND_IN = readFileSync(`${PRODUCT}/__tests__/builtins/auditor/support/bdStandIn.cjs`, 'utf8');

class BeadsProject {
  readonly project = auditedProject({ beads: true })
    .write('bin/bd', `#!/usr/bin/env node\n${STAND_IN}`, 0o755)
    .write('bin/bd.json', { beads: [], calls: [] });
  readonly env = { PATH: `${this.project.path('bin')}:${CLEAN_ENV.PATH}` };

  send(step: object, env: object = {}): Outcome {
    return report(this.project, step, { env: { ...this.env, ...env } });
  }

  get beads(): Json[] {
    return this.project.readJson('bin/bd.json').beads;
  }

  get calls(): string[][] {
    return this.project.readJson('bin/bd.json').calls;
  }
}

const leave = (...followUps: string[]): object => ({ metadata: { followUps } });
const finish = (...finishedFollowUps: string[]): object => ({ metadata: { finishedFollowUps } });

test('a follow-up is created, updated, closed and reopened, and is one bead throughout', () => {
  const bd = new BeadsProject();
  const statuses = [leave('Add tests'), leave('add tests'), finish('Add tests'), leave('Add tests')].map(
    (step) => {
      expect(bd.send(step).stderr).toBe('');
      return bd.beads.map(({ status }) => status).join();
    },
  );
  expect(statuses).toEqual(['open', 'open', 'closed', 'open']);
  expect(bd.calls.map(([verb]) => verb)).toEqual(['list', 'create', 'update', 'close', 'update']);
});

test('only a RESOLVE or AUTOPILOT step that failed, was partial or was deferred gets a bead', () => {
  const bd = new BeadsProject();
  for (const task of [
    'RESOLVE failed',
    'AUTOPILOT partial',
    'RESOLVE deferred',
    'PLAN failed',
    'RESOLVE completed',
  ]) {
    const [runType, stepStatus] = task.split(' ');
    bd.send({ runType, stepStatus, inputSummary: task });
  }
  bd.send({ runType: 'RESOLVE', inputSummary: 'RESOLVE failed' });
  expect(bd.beads).toMatchObject([
    { title: 'RESOLVE failed', status: 'closed' },
    { title: 'AUTOPILOT partial', status: 'open' },
    { title: 'RESOLVE deferred', status: 'open' },
  ]);
});

test('a title stays text, whatever it holds', () => {
  const bd = new BeadsProject();
  bd.send(leave('--db=x $(touch made); `touch made`', `nul\0 ${SECRET}`));
  expect(bd.beads.map(({ title }) => title)).toEqual([
    '--db=x $(touch made); `touch made`',
    'nul  [redacted]',
  ]);
  expect(bd.project.has('made')).toBe(false);
});

describe('never a second bead', () => {
  test('from five processes at once', async () => {
    const bd = new BeadsProject();
    await reportAtOnce(bd.project, Array(5).fill(leave('same')), bd.env);
    expect(bd.beads).toHaveLength(1);
  });

  test('from another clone', () => {
    const bd = new BeadsProject();
    bd.send(leave('same'));
    bd.project.remove(AUDIT);
    bd.send(leave('same'));
    expect(bd.beads).toMatchObject([{ notes: expect.stringContaining('AUTOPILOT') }]);
  });

  test('after a create that stored its bead and was stopped at the time limit', () => {
    const bd = new BeadsProject();
    expect(bd.send(leave('same'), { BD_HANG_AFTER: 'create' })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('took longer than 3000 ms'),
    });
    expect(bd.send({}).stderr).toBe('');
    expect(bd.beads).toHaveLength(1);
  });
});

test('what an absent or failing bd missed is delivered later, in order', () => {
  const bd = new BeadsProject();
  expect(bd.send(leave('a', 'b'), { PATH: bd.project.dir }).stderr).toContain('no bd on the PATH');
  expect(bd.send(finish('a'), { BD_FAIL: 'no beads database found' }).stderr).toContain(
    'no beads database found',
  );
  bd.send({});
  expect(bd.beads).toMatchObject([
    { title: 'a', status: 'closed' },
    { title: 'b', status: 'open' },
  ]);
});

test('a bead that someone deleted holds back no other, and is made anew', () => {
  const bd = new BeadsProject();
  bd.send(leave('a'));
  bd.project.editJson('bin/bd.json', (state) => state.beads.pop());
  expect(bd.send(leave('a', 'b')).stderr).toContain('no issue found');
  bd.send({});
  expect(bd.beads.map(({ title }) => title)).toEqual(['b', 'a']);
});

// opt in with REAL_BD=/path/to/bd
(process.env.REAL_BD ? test : test.skip)("every flag that we pass is in the real bd's help", () => {
  const bd = new BeadsProject();
  for (const step of [leave('a'), finish('a'), leave('a')]) bd.send(step);
  expect(bd.calls.map(([verb]) => verb)).toEqual(['list', 'create', 'close', 'update']);
  for (const [verb = '', ...args] of bd.calls) {
    // bd parses the flags before it answers --help, and refuses one that it does not know
    const { status, stdout } = bd.project.run(process.env.REAL_BD ?? '', [verb, ...args, '--help']);
    expect(status).toBe(0);
    for (const [flag] of args.flatMap((arg) => [...arg.matchAll(/^--[\w-]+/g)]))
      expect(stdout).toContain(` ${flag} `);
  }
});
