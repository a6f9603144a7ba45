// Installs Gitea, Renovate and the package managers, then runs __tests__/servers with no network but the loopback.
// Usage: npm run test:servers [-- jest's arguments]. Needs Linux, micromamba, `unshare` and `ip`.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { runOnLoopback } from './onLoopback.mjs';

const PINS = JSON.parse(readFileSync('__tests__/servers/harness/pins.json', 'utf8'));
const TOOLS = resolve(process.env.SERVER_TOOLS_DIR || join(tmpdir(), 'server-tools'));
// Renovate and npm 12 need Node 24, which is also the one that GitHub runs the Action with
const PATH = join(TOOLS, 'conda/bin') + delimiter + process.env.PATH;

const installOnce = ({ name, pin, command: [program, ...args] }) => {
  // written last, so that an interrupted install is done again
  const stamp = join(TOOLS, `${name}.installed`);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === pin) return;
  rmSync(join(TOOLS, name), { recursive: true, force: true });
  execFileSync(program, [...args, '--prefix', join(TOOLS, name)], {
    stdio: 'inherit',
    env: { ...process.env, PATH },
  });
  writeFileSync(stamp, pin);
};

mkdirSync(TOOLS, { recursive: true });
installOnce({
  name: 'conda',
  pin: PINS.conda.join(' '),
  command: ['micromamba', 'create', '--yes', '--quiet', '--channel', 'conda-forge', ...PINS.conda],
});
for (const [name, pin] of Object.entries(PINS.npm))
  installOnce({ name, pin, command: ['npm', 'install', '--ignore-scripts', '--no-audit', '--no-fund', pin] });

const jest = ['npm', 'test', '--silent', '--', '--config', 'jest.servers.config.mjs'];
process.exitCode = runOnLoopback({
  command: [...jest, ...process.argv.slice(2)],
  env: { PATH, SERVER_TOOLS_DIR: TOOLS },
});
