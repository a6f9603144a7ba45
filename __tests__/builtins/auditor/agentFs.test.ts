import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { type Json, newFolder, PRODUCT, type TestProject } from '../../harness/TestProject';
import { auditedProject, recordsOf, report, reportAtOnce, SECRET } from './support/auditKit';

const install = (project: TestProject): TestProject => {
  mkdirSync(project.path('node_modules'));
  symlinkSync(`${PRODUCT}/node_modules/agentfs-sdk`, project.path('node_modules/agentfs-sdk'));
  return project;
};

/** Node's arguments for a script that has the real store open */
const withStore = (script: string, id = 'rhachet-hooks'): string[] => [
  '--input-type=module',
  '--eval',
  `import { AgentFS } from 'agentfs-sdk'; const store = await AgentFS.open({ id: '${id}' }); ${script}`,
];

const readStore = (project: TestProject, id?: string): { calls: Json[]; kv: Json[] } => {
  const script = `console.log(JSON.stringify({ calls: await store.tools.getRecent(0), kv: await store.kv.list('runs') }))`;
  return JSON.parse(project.run(process.execPath, withStore(script, id)).stdout);
};

const runsIn = (project: TestProject): string[] =>
  readStore(project)
    .calls.map((call) => call.parameters.runId)
    .sort();

test('a step becomes a tool call and two keys, redacted, private and out of git', () => {
  const project = install(auditedProject({ agentfs: { id: 'team' } })).commitAll();
  const step = {
    runId: 'r',
    stepId: 's',
    stepStatus: 'failed',
    durationMs: 3000,
    outputSummary: `bad ${SECRET}`,
  };
  expect(report(project, step)).toMatchObject({
    stdout: expect.stringContaining('(local, agentfs)'),
    stderr: '',
  });
  expect(statSync(project.path('.agentfs/team.db')).mode & 0o777).toBe(0o600);
  expect(project.git('status', '--porcelain').stdout).toBe('');
  const { calls, kv } = readStore(project, 'team');
  expect(calls).toMatchObject([
    { name: 'AUTOPILOT:FOREMAN', status: 'error', error: 'bad [redacted]', duration_ms: 3000 },
  ]);
  expect(Object.fromEntries(kv.map(({ key, value }) => [key, value]))).toMatchObject({
    'runs:r': { lastStepId: 's', stepStatus: 'failed' },
    'runs:r:steps:s': { outputSummary: 'bad [redacted]' },
  });
});

test('six writers at once each reach the store, once', async () => {
  const project = install(auditedProject({ agentfs: true }));
  const runIds = ['a', 'b', 'c', 'd', 'e', 'f'];
  await reportAtOnce(
    project,
    runIds.map((runId) => ({ runId })),
  );
  // on a busy machine, this one carries what ran out of time
  report(project, { runId: 'g' });
  expect(runsIn(project)).toEqual([...runIds, 'g']);
});

test('what a locked store refused is delivered with the next step', async () => {
  const project = install(auditedProject({ agentfs: true }));
  const script = 'console.log("open"); process.stdin.resume().on("end", () => store.close())';
  const holder = spawn(process.execPath, withStore(script), { cwd: project.dir });
  await once(holder.stdout, 'data');
  const refused = report(project, { runId: 'a' });
  holder.stdin.end();
  await once(holder, 'exit');
  expect(refused).toMatchObject({ status: 0, stderr: expect.stringMatching(/"agentfs" failed.*next step/) });
  report(project, { runId: 'b' });
  expect(runsIn(project)).toEqual(['a', 'b']);
});

test('without the package, the warning names the install, and the step waits for it', () => {
  const project = auditedProject({ agentfs: true });
  expect(report(project, { runId: 'a' }).stderr).toContain('npm install --save-dev agentfs-sdk');
  expect(recordsOf(project)).toHaveLength(1);
  report(install(project), { runId: 'b' });
  expect(runsIn(project)).toEqual(['a', 'b']);
});

test('the environment turns it on and names the store, but never one outside its folder', () => {
  const project = install(auditedProject());
  const envFor = (id: string): Json => ({
    RHACHET_HOOKS_AGENTFS_ENABLED: 'true',
    RHACHET_HOOKS_AGENTFS_ID: id,
  });
  expect(report(project, {}, { env: envFor('../out') }).stderr).toContain('only letters, digits');
  report(project, {}, { env: envFor('mine') });
  expect(readStore(project, 'mine').calls).toHaveLength(1);
});

test.each(['.agentfs', '.agentfs/rhachet-hooks.db', '.agentfs/rhachet-hooks.db-wal'])(
  'a committed link at %s redirects no write',
  (link) => {
    const victim = newFolder();
    const project = install(auditedProject({ agentfs: true }))
      .write(link, '')
      .remove(link);
    symlinkSync(link === '.agentfs' ? victim : `${victim}/file`, project.path(link));
    expect(report(project, {}).stderr).toContain('is a symbolic link');
    expect(readdirSync(victim)).toEqual([]);
  },
);
