import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';

/** Writes into `folder` the declarations that src/index.ts reaches. They may need no package, as ours has no dependencies. */
export const emitTypes = (folder) => {
  const all = mkdtempSync(join(tmpdir(), 'rhachet-hooks-types-'));
  execFileSync(
    process.execPath,
    ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json', '--outDir', all],
    { stdio: 'inherit' },
  );
  const reached = new Set(['index']);
  for (const name of reached) {
    const file = join(all, 'src', `${name}.d.ts`);
    cpSync(file, join(folder, `${name}.d.ts`));
    for (const [, target] of readFileSync(file, 'utf8').matchAll(
      /(?:^(?:import|export) .*from |import\()['"]([^'"]+)['"]/gm,
    )) {
      if (!target.startsWith('.'))
        throw new Error(`the public types of src/${name}.ts need the package ${target}`);
      reached.add(posix.join(name, '..', target));
    }
  }
  rmSync(all, { recursive: true });
};
