import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { type Json, PRODUCT } from '../../harness/TestProject';

export const readWorkflow = (file: string): Json => parse(readFileSync(join(PRODUCT, file), 'utf8'));

/** the arguments with which GitHub gives a step's script to bash */
export const bashArgsOf = (file: string, step: string): string[] => {
  const steps = Object.values<Json>(readWorkflow(file).jobs).flatMap((job) => job.steps);
  return ['--noprofile', '--norc', '-eo', 'pipefail', '-c', steps.find(({ name }) => name === step).run];
};
