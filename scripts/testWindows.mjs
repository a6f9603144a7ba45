// Runs __tests__/windows on the built bundle: natively on Windows, and under Wine on Linux, with only the loopback.
// Usage: npm run test:windows [-- --test-name-pattern=<regex>]. setUpWine.sh says what Linux needs.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { runOnLoopback } from './onLoopback.mjs';

const IS_WINDOWS = process.platform === 'win32';
const WINE_DIR = resolve(process.env.WINE_DIR || join(tmpdir(), 'rhachet-hooks-wine'));

/** Wine shows the Linux root as Z: */
const onWindows = (path) => (IS_WINDOWS ? resolve(path) : `Z:${resolve(path)}`);

/** into one file for Node's own runner, since jest's native modules are installed for Linux */
const buildSuite = (outfile) =>
  build({
    stdin: { contents: "import './project.test'; import './hooks.test';", resolveDir: '__tests__/windows' },
    outfile,
    bundle: true,
    platform: 'node',
    // what the shared TestProject takes from jest
    banner: { js: "const afterAll = (cleanUp) => process.on('exit', cleanUp);" },
    define: {
      'import.meta.url': JSON.stringify(
        pathToFileURL(onWindows('__tests__/harness/TestProject.ts'), { windows: true }),
      ),
    },
  });

const runInWine = (args, output) => {
  mkdirSync(join(WINE_DIR, 'home'), { recursive: true });
  const variables = [
    'PATH=/usr/bin:/bin',
    'LANG=C.UTF-8',
    `HOME=${WINE_DIR}/home`,
    `WINEPREFIX=${WINE_DIR}/prefix`,
    'WINEDEBUG=-all',
    'WINEDLLOVERRIDES=mscoree,mshtml,winedbg.exe=',
    'WINEPATH=C:\\nodejs;C:\\Git\\cmd',
  ];
  // Node cannot open a Linux pipe under Wine 8, so the output goes through a file
  const script = 'wine "$@" </dev/null >"$0" 2>&1; code=$?; wineserver -k; wineserver -w; exit $code';
  const status = runOnLoopback({ command: ['env', '-i', ...variables, 'sh', '-c', script, output, ...args] });
  process.stdout.write(readFileSync(output));
  return status;
};

const scratch = mkdtempSync(join(tmpdir(), 'windows-suite-'));
try {
  const [suite, output] = [join(scratch, 'suite.cjs'), join(scratch, 'output.txt')];
  // Windows tests the committed bundle
  if (!IS_WINDOWS) execFileSync(process.execPath, ['scripts/bundle.mjs'], { stdio: 'inherit' });
  await buildSuite(suite);
  const args = ['--test-reporter=spec', ...process.argv.slice(2), onWindows(suite)];
  if (IS_WINDOWS) process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
  else {
    if (!existsSync(join(WINE_DIR, 'prefix/drive_c/Git/cmd/git.exe'))) {
      // Node refuses the version of Windows that Wine reports by default
      runInWine(['winecfg', '-v', 'win10'], output);
      execFileSync('sh', ['scripts/setUpWine.sh', WINE_DIR], { stdio: 'inherit' });
    }
    process.exitCode = runInWine(['node', ...args], output);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
