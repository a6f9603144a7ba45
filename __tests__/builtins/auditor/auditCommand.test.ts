import { readFileSync } from 'node:fs';
import { CLI, PRODUCT, TestProject } from '../../harness/TestProject';
import { auditedProject, recordsOf, report, TRAIL } from './support/auditKit';

// never edit this fixture: it stands for the trails that users already have
const VERSION_1 = readFileSync(`${PRODUCT}/__tests__/fixtures/audit/trail-v1.jsonl`, 'utf8');

describe('a trail of format version 1', () => {
  const project = new TestProject().write(TRAIL, VERSION_1);
  const runsOf = (...flags: string[]): string[] => recordsOf(project, ...flags).map(({ runId }) => runId);

  test('reads as a timeline in local time, with each command once', () => {
    expect(project.cliWith({ env: { TZ: 'Etc/GMT-2' } }, 'audit').output).toBe(
      `2026-03-01 11:30:41  claudecode  AUTOPILOT/FOREMAN  completed  41.0 s  run 7c1e
  asked     fix the date parser
  changed   src/date.ts
  deleted   src/old.ts
  ran       npm test  (exit 1, 4.2 s)
  blocked   .env: it holds secrets
  answered  Fixed the leap year case.

2026-03-02 12:00:00  RESOLVE/CODER  partial  run run-2
  phase     2
  answered  Dates are done.
  finished  parse dates
  to do     parse time zones

2026-03-03 13:00:00  codex  $ git status  (exit 0, 12 ms)
`,
    );
  });

  test('gives every stored field as JSON', () => {
    const stored = VERSION_1.trim().split('\n').slice(1);
    expect(recordsOf(project).map((record) => ({ v: 1, ...record }))).toEqual(
      stored.map((line) => JSON.parse(line)),
    );
  });

  test('is narrowed by --since, --run, --blocked and --limit', () => {
    expect(runsOf('--since', '2026-03-02')).toEqual(['run-2', '91ab']);
    expect(runsOf('--run', '91')).toEqual(['91ab']);
    expect(runsOf('--blocked')).toEqual(['7c1e']);
    expect(project.cli('audit', '--limit', '1').stdout).toMatch(/^the latest 1 record;.*\n.*git status.*\n$/);
    expect(project.cli('audit', '--blocked', '--run', '91').stdout).toBe('no record matches\n');
  });
});

test('--since takes an age', () => {
  const project = auditedProject();
  for (const hours of [3, 1])
    report(project, { runId: `${hours}h`, timestamp: Date.now() - hours * 3_600_000 });
  expect(recordsOf(project, '--since', '2h')).toMatchObject([{ runId: '1h' }]);
  expect(recordsOf(project, '--since', '2 days ago')).toHaveLength(2);
});

test.each([
  ['--since', 'last spring'],
  ['--since', '5'],
  ['--limit', '0'],
])('%s %s is refused', (flag, value) => {
  expect(new TestProject().cli('audit', flag, value)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(flag),
  });
});

test('control characters in recorded text cannot drive the terminal, and survive in JSON', () => {
  const project = auditedProject();
  const text = 'a\u001b[2J\u009b31m\u202e\rb';
  report(project, {
    runId: text,
    outputSummary: text,
    metadata: { brain: text, followUps: [text], files: [text] },
  });
  for (const flags of [[], ['--json'], ['--follow-ups'], ['--follow-ups', '--json']])
    expect(project.cli('audit', ...flags).stdout).toMatch(/^[\n -~]*\\u009b[\n -~]*$/);
  expect(recordsOf(project)[0].outputSummary).toBe(text);
});

test("metadata that uses a turn's names in other shapes still shows", () => {
  const project = auditedProject();
  report(project, {
    metadata: { files: 3, commands: ['make', null], blocked: { by: 'review' }, omitted: 'x' },
  });
  expect(project.cli('audit')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/changed +3\n +ran +make\n/),
  });
});

test('a line of a newer format is counted, and names the upgrade', () => {
  const project = new TestProject().write(TRAIL, `${VERSION_1}{"v":2,"kind":"step"}\n`);
  expect(project.cli('audit').stderr).toContain('skipped 1 record of a newer format; upgrade');
  expect(recordsOf(project)).toHaveLength(3);
});

describe('a long trail', () => {
  const lineOf = (index: number, outputSummary: string): string => {
    const timestamp = new Date(Date.UTC(2026, 0, 1) + index * 1000).toISOString();
    const step = { runId: `run-${index}`, timestamp, outputSummary, metadata: {} };
    return `${JSON.stringify({ v: 1, kind: 'step', ...step })}\n`;
  };

  test('gives each record once and in order, whatever its length and its file', () => {
    const lengths = Array.from({ length: 400 }, (_, index) => (index === 150 ? 150_000 : index));
    const lines = lengths.map((length, index) => lineOf(index, 'é'.repeat(length)));
    const project = new TestProject()
      .write(TRAIL, lines.slice(100, 300).join(''))
      .write(TRAIL.replace('001.', '002.'), [...lines.slice(300), ...lines.slice(0, 100)].join(''));
    const { stdout } = project.cli('audit', '--json', '--limit', 'all');
    const parsed = JSON.parse(stdout);
    expect(
      parsed.records.map(({ outputSummary }: { outputSummary: string }) => outputSummary.length),
    ).toEqual(lengths);
    expect(stdout).toBe(`${JSON.stringify(parsed, null, 2)}\n`);
  });

  test.each(['', '--json'])('is printed from a heap smaller than itself, and may be cut off: %j', (flag) => {
    const lines = Array.from({ length: 4000 }, (_, index) => lineOf(index, 'e'.repeat(10_000)));
    const project = new TestProject().write(TRAIL, lines.join(''));
    const audit = `node --max-old-space-size=24 ${CLI} audit --limit all ${flag}`;
    expect(project.run('sh', ['-c', `${audit} | grep -c run-`]).output).toBe('4000\n');
    expect(project.run('sh', ['-c', `${audit} | head -c 1`]).output).toHaveLength(1);
  });
});
