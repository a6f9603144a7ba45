import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { InputError } from '../domain/errors';
import type { TestReport } from '../domain/TestReport';
import { flagsOf } from '../support/launcher';
import { posixRelative } from '../support/paths';
import type { ActionRun } from './ActionRun';

// These hold the job's credentials, or name the files through which a step changes later steps.
const RUNNERS_OWN = /^(INPUT_|ACTIONS_|GH_TOKEN$|GITHUB_(TOKEN|ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$)/;

type Printed =
  TestReport | { status: 'error'; error: { message: string; file?: string; line?: number; mend?: string } };

/** Plays the committed cases in a process of their own, because the hooks really run. Paths start at the top. */
export const playTests = ({ inputs: { token, options }, snapshot }: ActionRun): TestReport => {
  const env = Object.entries(process.env).filter(
    ([name, value]) => !RUNNERS_OWN.test(name) && !(token && value?.includes(token)),
  );
  const { stdout, stderr, error } = spawnSync(
    process.execPath,
    [join(__dirname, 'cli.js'), 'test', '--json', ...flagsOf(options)],
    { cwd: snapshot.root, env: Object.fromEntries(env), encoding: 'utf8', maxBuffer: Infinity },
  );
  if (!stdout) throw new InputError(`the tests could not be run: ${error?.message ?? stderr}`);
  const printed: Printed = JSON.parse(stdout);
  const fromTop = (file: string): string => posixRelative(snapshot.top, join(snapshot.root, file));
  if (printed.status !== 'error')
    return { ...printed, cases: printed.cases.map((each) => ({ ...each, file: fromTop(each.file) })) };
  const { message, file, line, mend } = printed.error;
  throw new InputError(message, { file: file ? fromTop(file) : undefined, line, fix: mend });
};
