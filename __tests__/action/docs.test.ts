import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { type Json, PRODUCT } from '../harness/TestProject';
import { ACTION } from './harness/runAction';

const USES = 'ehmpathy/rhachet-hooks-action@v1';

const read = (file: string): string => readFileSync(join(PRODUCT, file), 'utf8');

const rowsUnder = (heading: string): string[] | null | undefined =>
  read('docs/action.md')
    .replace(/ +/g, ' ')
    .split(`## ${heading}\n`)[1]
    ?.split('\n## ')[0]
    ?.match(/^\| `.*/gm);

describe('the docs and action.yml agree', () => {
  test('on the inputs', () => {
    const rows = Object.entries<Json>(ACTION.inputs).map(
      ([name, input]) =>
        `| \`${name}\` | ${input.default ? `\`${input.default}\` ` : ''}| ${input.description} |`,
    );
    expect(rowsUnder('Inputs')).toEqual(rows);
  });

  test('on the outputs', () => {
    const rows = Object.entries<Json>(ACTION.outputs).map(
      ([name, output]) => `| \`${name}\` | ${output.description} |`,
    );
    expect(rowsUnder('Outputs')).toEqual(rows);
  });
});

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
