import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { type Json, PRODUCT } from '../harness/TestProject';
import { ACTION } from './harness/runAction';

const USES = 'ehmpathy/rhachet-hooks-action@v1';

const read = (file: string): string => readFileSync(join(PRODUCT, file), 'utf8');

test.each(readdirSync(join(PRODUCT, 'examples/workflows')))(
  '%s states its permissions and concurrency, and uses only inputs that exist',
  (name) => {
    const workflow = parse(read(`examples/workflows/${name}`));
    expect(Object.keys(workflow)).toEqual(expect.arrayContaining(['permissions', 'concurrency']));
    const steps = Object.values<Json>(workflow.jobs).flatMap((job) => job.steps);
    // organisation.yml runs the bundle with node, and gives it the inputs as variables
    const calls = steps.filter(({ uses, run }) => uses === USES || run?.includes(ACTION.runs.main));
    const inputs = calls.flatMap(({ with: given = {}, run = '' }) => [
      ...Object.keys(given),
      ...(run.toLowerCase().match(/(?<=\binput_)[\w-]+/g) ?? []),
    ]);
    expect(calls).toHaveLength(1);
    expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(inputs));
  },
);
