// Lints every workflow with actionlint, then plays the README's and the autofix example's with act, on a loopback server.
// Usage: npm run test:workflows [-- README.md]. Needs Linux, and act and actionlint on the PATH.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startHub } from '../__tests__/action/harness/startHub.mjs';
import { CLEAN_ENV, cli, git, newFolder, PRODUCT, write } from '../bench/project.mjs';
import { runOnLoopback } from './onLoopback.mjs';

const USES = 'ehmpathy/rhachet-hooks-action@v1';
const ROLE = {
  slug: 'mechanic',
  hooks: { onBrain: { onBoot: [{ command: 'echo boot', timeout: 'PT5S' }] } },
};

// act would turn to github.com for anything that it lacks, so all runs where there is no network but the loopback
if (!process.env.IS_ON_LOOPBACK)
  process.exit(runOnLoopback({ command: process.argv, env: { IS_ON_LOOPBACK: '1' } }));

const readReadmeWorkflow = (file) => {
  const blocks = Array.from(
    readFileSync(file, 'utf8').matchAll(/^```ya?ml\n([\s\S]*?)^```/gm),
    ([, yaml]) => yaml,
  );
  return (
    blocks.find((yaml) => yaml.includes(`uses: ${USES}`)) ??
    assert.fail(`${file} has no workflow that uses ${USES}`)
  );
};

/** with the Action as a local one, as only then does actionlint hold the inputs against action.yml */
const lint = (workflows) => {
  const dir = newFolder();
  git(dir, 'init', '-q');
  write(dir, 'action.yml', readFileSync(join(PRODUCT, 'action.yml'), 'utf8'));
  write(dir, 'dist/action.js', '');
  for (const [name, yaml] of Object.entries(workflows))
    write(dir, `.github/workflows/${name.replaceAll('/', '-')}`, yaml.replaceAll(USES, './'));
  execFileSync('actionlint', { cwd: dir, stdio: 'inherit' });
  console.log(`ok  actionlint: ${Object.keys(workflows).join(', ')}`);
};

/** a project that has drifted, and that `npm ci` can install with no registry */
const makeDrifted = () => {
  const dir = newFolder();
  write(dir, '.gitignore', 'node_modules\n');
  write(dir, '.claude/settings.json', {});
  write(dir, 'roles/package.json', { name: 'rhachet-roles-acme', version: '1.0.0' });
  write(
    dir,
    'roles/index.js',
    `exports.getRoleRegistry = () => (${JSON.stringify({ slug: 'acme', roles: [ROLE] })});`,
  );
  write(dir, 'package.json', {
    devDependencies: { 'rhachet-roles-acme': 'file:roles' },
    'rhachet-hooks': { roles: ['mechanic'] },
  });
  execFileSync('npm', ['install', '--offline', '--no-audit'], { cwd: dir, env: CLEAN_ENV });
  git(dir, 'init', '-q', '-b', 'main');
  git(dir, 'add', '-A');
  git(dir, 'commit', '-qm', 'drift');
  return dir;
};

const play = ({ name, yaml, dir, hub, fails = false, prints }) => {
  const folder = newFolder();
  write(folder, 'workflow.yml', yaml);
  git(dir, 'push', '-q', hub.gitDir, 'main');
  const variables = { ...hub.env, GITHUB_REPOSITORY: hub.repository, npm_config_audit: 'false' };
  const args = [
    ...['push', '-W', join(folder, 'workflow.yml'), '-P', 'ubuntu-latest=-self-hosted'],
    ...['--container-daemon-socket', '-', '--no-cache-server', '--action-offline-mode'],
    ...['--local-repository', `${USES}=${PRODUCT}`, '-s', `GITHUB_TOKEN=${hub.token}`],
    ...Object.entries(variables).flatMap(([key, value]) => ['--env', `${key}=${value}`]),
  ];
  const env = { HOME: folder, PATH: process.env.PATH, ACT_DISABLE_VERSION_CHECK: '1' };
  return new Promise((resolve) => {
    execFile('act', args, { cwd: dir, env }, (error, stdout, stderr) => {
      assert.ok(
        Boolean(error) === fails && stdout.includes(prints),
        `${name}:\n${stdout}${stderr}${error ?? ''}`,
      );
      resolve(console.log(`ok  act: ${name}`));
    });
  });
};

const workflows = { 'README.yml': readReadmeWorkflow(process.argv[2] ?? join(PRODUCT, 'README.md')) };
for (const folder of ['.github/workflows', 'examples/workflows'])
  for (const name of readdirSync(join(PRODUCT, folder)))
    workflows[`${folder}/${name}`] = readFileSync(join(PRODUCT, folder, name), 'utf8');
lint(workflows);

const shared = { dir: makeDrifted(), hub: await startHub({ folder: newFolder() }) };
const check = { ...shared, yaml: workflows['README.yml'] };
const fix = { ...shared, yaml: workflows['examples/workflows/autofix.yml'] };
await play({
  ...check,
  name: "the README's workflow fails on drift",
  fails: true,
  prints: '"command": "echo boot"',
});
await play({ ...fix, name: 'the autofix opens a pull request', prints: 'Opened a pull request' });
cli(shared.dir, 'sync');
git(shared.dir, 'commit', '-qam', 'sync');
await play({ ...check, name: "the README's workflow passes once in sync", prints: 'in sync' });
await play({
  ...fix,
  name: 'the autofix closes its pull request',
  prints: 'Closed the autofix pull request',
});
shared.hub.close();
