import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { type Json, newFolder, PRODUCT, TestProject } from '../support/TestProject';
import { ACTION } from './harness/runAction';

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
    const step = Object.values<Json>(workflow.jobs)[0].steps.at(-1);
    expect(step.uses).toBe('ehmpathy/rhachet-hooks-action@v1');
    expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(Object.keys(step.with ?? {})));
  },
);

test('the release workflow tags a version once, moves v1, and can roll it back', () => {
  const { run } = parse(read('.github/workflows/release.yml')).jobs.tag.steps.at(-1);
  const [project, origin] = [new TestProject(), newFolder()];
  project.git('init', '--bare', origin);
  project.git('remote', 'add', 'origin', origin);
  const release = (): number | null => project.run('bash', ['-ec', run]).status;
  const releaseAs = (version: string): number | null => {
    project.editJson('package.json', (manifest) => Object.assign(manifest, { version })).commitAll(version);
    return release();
  };
  const versionAtV1 = (): string => project.git('-C', origin, 'log', '-1', '--format=%s', 'v1').stdout.trim();

  expect(['1.0.0', '1.1.0', '1.2.0-rc.1', '2.0.0', '1.0.0'].map(releaseAs)).toEqual([0, 0, 0, 0, 1]);
  expect(versionAtV1()).toBe('1.1.0');
  project.git('checkout', 'HEAD~4');
  expect([release(), versionAtV1()]).toEqual([0, '1.0.0']);
});
