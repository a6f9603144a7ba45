import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  CLEAN_ENV,
  CLI,
  type Json,
  type Outcome,
  type RunOptions,
  TestProject,
} from '../../../harness/TestProject';

export const AUDIT = '.git/rhachet-hooks/audit';
export const TRAIL = `${AUDIT}/trail-000001.jsonl`;
/** in two parts, so that no scanner takes this file for a leak */
export const SECRET = ['ghp', 'k3Jq9ZxT7mWb2Ls8Vn4Rc6Yd1Hf5Gp0AeUo7'].join('_');

export const auditedProject = (audit: unknown = true): TestProject => new TestProject().configure({ audit });

export const report = (project: TestProject, step: object, options: RunOptions = {}): Outcome =>
  project.cliWith(options, 'after-message', JSON.stringify(step));

/** one process for each step, all started at once */
export const reportAtOnce = (project: TestProject, steps: object[], env: object = {}): Promise<unknown> =>
  Promise.all(
    steps.map((step) =>
      promisify(execFile)(process.execPath, [CLI, 'after-message', JSON.stringify(step)], {
        cwd: project.dir,
        env: { ...CLEAN_ENV, ...env },
      }),
    ),
  );

export const recordsOf = (project: TestProject, ...flags: string[]): Json[] =>
  JSON.parse(project.cli('audit', '--json', '--limit', 'all', ...flags).stdout).records;

export const followUpsOf = (project: TestProject): Json[] =>
  JSON.parse(project.cli('audit', '--follow-ups', '--json').stdout).followUps;

/** the text of every file in the audit folder */
export const allStoredIn = (project: TestProject): string =>
  readdirSync(project.path(AUDIT), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');
