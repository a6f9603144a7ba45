import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { PRODUCT } from '../harness/TestProject';
import { expectFixed, HookedProject } from './HookedProject';

const NOTEPAD = '.notepad/hooks.json';

const withSupplier = (): HookedProject => {
  const project = new HookedProject().depend('rhachet-brains-notepad', '1.0.0');
  cpSync(join(PRODUCT, 'examples/supplier'), project.path('node_modules/rhachet-brains-notepad'), {
    recursive: true,
  });
  project.cli('init', '--hooks', 'claudecode', 'notepad');
  return project;
};

test("a supplier's agent is bound by init, and its drift stops a commit until a sync", () => {
  const project = withSupplier();
  expect(project.commitAll().committed(NOTEPAD)).toContain('old-hook');

  const { status, output } = project.bump().commit('-a');
  expect([status, output]).toEqual([1, expect.stringContaining('run: npx --no-install rhachet-hooks sync')]);
  expect(project.status()).toBe(' M package.json\n');

  project.cli('sync');
  expectFixed(project, project.commit('-a'));
  expect(project.committed(NOTEPAD)).toContain('new-hook');
});

test.each(['sync --prune', 'uninstall'])(
  '`%s` empties an agent that the settings no longer name',
  (command) => {
    const project = withSupplier()
      .commitAll()
      .configure({ brains: ['claudecode'] })
      .commitAll();
    expect(project.sync().read(NOTEPAD)).toContain('old-hook');
    expect([project.cli(...command.split(' ')).status, project.readJson(NOTEPAD)]).toEqual([0, []]);
  },
);

test('`sync --prune` spares an agent that only has another name now', () => {
  const project = withSupplier()
    .commitAll()
    .configure({ brains: ['claudecode', 'pad'] });
  const supplier = 'node_modules/rhachet-brains-notepad/index.js';
  project.write(supplier, project.read(supplier).replace("slug !== 'notepad'", "!slug.endsWith('pad')"));
  expect([project.cli('sync', '--prune').status, project.read(NOTEPAD)]).toEqual([
    0,
    expect.stringContaining('old-hook'),
  ]);
});
