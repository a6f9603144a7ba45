import { appendFileSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder, type TestProject } from '../../harness/TestProject';
import {
  AUDIT,
  auditedProject,
  followUpsOf,
  recordsOf,
  report,
  reportAtOnce,
  TRAIL,
} from './support/auditKit';

const FULL = 8 * 2 ** 20;
const statusOf = (project: TestProject): string => project.git('status', '--porcelain', '-uall').stdout;
const fill = (project: TestProject, file: string): void =>
  truncateSync(project.write(file, '').path(file), FULL);

describe('where the trail lives', () => {
  test('git does not show it, `git clean` does not take it, and only its owner can read it', () => {
    const project = auditedProject().commitAll();
    report(project, {});
    expect(statusOf(project)).toBe('');
    project.git('clean', '-xfdq');
    expect(recordsOf(project)).toHaveLength(1);
    expect([AUDIT, TRAIL].map((path) => statSync(project.path(path)).mode & 0o777)).toEqual([0o700, 0o600]);
  });

  test("a linked worktree writes to the repository's trail, which outlives it", () => {
    const project = auditedProject().commitAll();
    const worktree = join(newFolder(), 'feature');
    project.git('worktree', 'add', '-q', worktree);
    project.cli('after-message', '--cwd', worktree, '{"runId":"from-worktree"}');
    expect(project.git('worktree', 'remove', worktree).status).toBe(0);
    expect(recordsOf(project)).toMatchObject([{ runId: 'from-worktree' }]);
  });

  test('outside git it is in the project, and a later `git init` hides it, but not the runtime beside it', () => {
    const project = auditedProject().remove('.git');
    report(project, {});
    expect(recordsOf(project)).toHaveLength(1);
    project.git('init', '-q');
    project.write('.rhachet-hooks/run.cjs', '');
    expect(statusOf(project)).toBe('?? .gitignore\n?? .rhachet-hooks/run.cjs\n?? package.json\n');
  });

  test.each([
    ['.rhachet-hooks', '.'],
    ['.rhachet-hooks/audit', '.'],
    ['.rhachet-hooks/audit/.gitignore', 'new'],
    ['.rhachet-hooks/audit/trail-000001.jsonl', 'kept'],
  ])('a link at %s that came with the project redirects no write', (link, target) => {
    const victim = newFolder();
    appendFileSync(join(victim, 'kept'), '');
    const project = auditedProject().remove('.git').write(link, '').remove(link);
    symlinkSync(join(victim, target), project.path(link));
    expect(report(project, {})).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('is a symbolic link'),
    });
    expect(readdirSync(victim)).toEqual(['kept']);
    expect(statSync(join(victim, 'kept')).size).toBe(0);
  });
});

describe('faults', () => {
  test('twenty writers at once lose nothing, even as the trail rotates', async () => {
    const project = auditedProject();
    fill(project, TRAIL);
    truncateSync(project.path(TRAIL), FULL - 5000);
    const runIds = Array.from({ length: 20 }, (_, index) => `run-${index}`);
    const outputSummary = 'word '.repeat(300);
    await reportAtOnce(
      project,
      runIds.map((runId) => ({ runId, outputSummary, metadata: { followUps: [runId] } })),
    );
    expect(
      recordsOf(project)
        .map(({ runId }) => runId)
        .sort(),
    ).toEqual(runIds.sort());
    expect(followUpsOf(project)).toHaveLength(20);
    expect(project.has(`${AUDIT}/trail-000002.jsonl`)).toBe(true);
  });

  test('a line torn by a crash costs that line only', () => {
    const project = auditedProject();
    report(project, { runId: 'before' });
    appendFileSync(project.path(TRAIL), '{"v":1,"kind":"step","runId":"to');
    report(project, { runId: 'after' });
    expect(recordsOf(project)).toMatchObject([{ runId: 'before' }, { runId: 'after' }]);
    expect(project.cli('audit').stderr).toBe('warning: skipped 1 damaged line\n');
  });

  test('rotation keeps 16 full files and the current one, and every open follow-up', () => {
    const project = auditedProject();
    report(project, { metadata: { followUps: ['an old task'] } });
    for (let number = 2; number <= 17; number++)
      fill(project, `${AUDIT}/trail-${String(number).padStart(6, '0')}.jsonl`);
    report(project, {});
    const files = readdirSync(project.path(AUDIT))
      .filter((name) => name.startsWith('trail'))
      .sort();
    expect([files.length, files[0], files.at(-1)]).toEqual([17, 'trail-000002.jsonl', 'trail-000018.jsonl']);
    expect(followUpsOf(project)).toMatchObject([{ title: 'an old task' }]);
  });
});
