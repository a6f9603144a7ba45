import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import { getInput } from '@actions/core';
import { messageOf } from '../../domain/errors';
import { formatJson } from '../../support/text';
import { warn } from './log';

/** reads the inputs by itself, as a run that refused one of them needs a report too */
export const writeReportFile = (makeReport: () => object): void => {
  const file = getInput('report-file');
  if (!file) return;
  const { GITHUB_WORKSPACE = '.', GITHUB_REPOSITORY = null } = process.env;
  const path = resolve(GITHUB_WORKSPACE, file);
  const subject = {
    repository: getInput('repository') || GITHUB_REPOSITORY,
    folder: posix.join(getInput('working-directory'), '.'),
  };
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, formatJson({ ...subject, ...makeReport() }));
  } catch (error) {
    warn(`could not write the report: ${messageOf(error)}`);
  }
};
