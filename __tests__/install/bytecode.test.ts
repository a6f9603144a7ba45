import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PRODUCT, TestProject } from '../support/TestProject';

const CACHE = 'node_modules/.cache/rhachet-hooks';
const DIST = 'node_modules/rhachet-hooks/dist';

test("the kept bytecode is never another build's, and a damaged copy costs only time", () => {
  const project = new TestProject();
  cpSync(join(PRODUCT, 'dist'), project.path(DIST), { recursive: true });
  const help = (): string => project.run(process.execPath, [`${DIST}/cli.js`, '--help']).stdout;
  expect(help()).toContain('keeps coding');
  const kept = readdirSync(project.path(CACHE)).filter((name) => name.endsWith('showHelp'));
  expect(kept).toHaveLength(1);

  // V8 alone would take a source of the same length for the same
  const other = project
    .read(`${DIST}/showHelp.js`)
    .replace('keeps coding', 'KEEPS CODING')
    .replace(/\w{16}$/, '0'.repeat(16));
  project.write(`${DIST}/showHelp.js`, other);
  expect(help()).toContain('KEEPS CODING');

  project.write(`${CACHE}/${kept[0]}`, `${'0'.repeat(16)} no bytecode`);
  expect(help()).toContain('KEEPS CODING');
});
