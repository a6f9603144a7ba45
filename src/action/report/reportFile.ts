import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix, resolve } from 'node:path';
import { getInput, setOutput } from '@actions/core';
import { messageOf } from '../../domain/errors';
import { formatJson } from '../../support/text';
import { warn } from './log';

/** reads the inputs by itself, as a run that refused one of them needs a report too */
export const writeReportFile = (report: object): void => {
  const { GITHUB_WORKSPACE = '.', GITHUB_REPOSITORY = null, RUNNER_TEMP = tmpdir() } = process.env;
  const path = resolve(
    GITHUB_WORKSPACE,
    getInput('report-file') || join(RUNNER_TEMP, `hooks-report-${randomUUID()}.json`),
  );
  const subject = {
    repository: getInput('repository') || GITHUB_REPOSITORY,
    folder: posix.join(getInput('working-directory'), '.'),
  };
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, formatJson({ ...subject, ...report }));
    setOutput('report-file', path);
  } catch (error) {
    warn(`could not write the report: ${messageOf(error)}`);
  }
};
