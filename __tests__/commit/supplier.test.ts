import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { PRODUCT } from '../harness/TestProject';
import { expectFixed, HookedProject } from './HookedProject';

const NOTEPAD = '.notepad/hooks.json';

test("a supplier's brain is bound by init, and its drift stops a commit until a sync", () => {
  const project = new HookedProject().depend('rhachet-brains-notepad', '1.0.0');
  cpSync(join(PRODUCT, 'examples/supplier'), project.path('node_modules/rhachet-brains-notepad'), {
    recursive: true,
  });
  project.cli('init', '--hooks', 'claudecode', 'notepad');
  expect(project.commitAll().committed(NOTEPAD)).toContain('old-hook');

  const { status, output } = project.bump().commit('-a');
  expect([status, output]).toEqual([1, expect.stringContaining('run: npx --no-install rhachet-hooks sync')]);
  expect(project.status()).toBe(' M package.json\n');

  project.cli('sync');
  expectFixed(project, project.commit('-a'));
  expect(project.committed(NOTEPAD)).toContain('new-hook');
});
