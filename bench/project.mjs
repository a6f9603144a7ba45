import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PRODUCT = fileURLToPath(new URL('..', import.meta.url));
export const CLI = join(PRODUCT, 'dist/cli.js');

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'rhachet-hooks-bench-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
export const newFolder = () => fs.mkdtempSync(join(scratch, 'p-'));

// a variable such as NODE_EXTRA_CA_CERTS slows bare Node too, and would flatter every ratio
export const CLEAN_ENV = {
  PATH: `${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
  HOME: newFolder(),
  GIT_AUTHOR_NAME: 'dev',
  GIT_AUTHOR_EMAIL: 'dev@example.test',
  GIT_COMMITTER_NAME: 'dev',
  GIT_COMMITTER_EMAIL: 'dev@example.test',
};

export const write = (dir, file, content) => {
  fs.mkdirSync(dirname(join(dir, file)), { recursive: true });
  fs.writeFileSync(
    join(dir, file),
    typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`,
  );
};

export const git = (cwd, ...args) => execFileSync('git', args, { cwd, env: CLEAN_ENV, encoding: 'utf8' });
export const cli = (cwd, ...args) => execFileSync(process.execPath, [CLI, ...args], { cwd, env: CLEAN_ENV });

const SLOTS = [
  ['onBoot'],
  ['onTool', { what: 'Bash' }],
  ['onTool', { what: 'Write|Edit' }],
  ['onTool', { what: 'WebFetch', when: 'after' }],
  ['onStop'],
];

/** Roles of ten hooks each, spread over the events as real roles' are. */
export const makeRoles = (hooks) =>
  Array.from({ length: Math.ceil(hooks / 10) }, (_, role) => {
    const onBrain = { onBoot: [], onTool: [], onStop: [] };
    for (let index = 0; index < Math.min(10, hooks - role * 10); index += 1) {
      const [event, filter] = SLOTS[index % SLOTS.length];
      onBrain[event].push({
        command: `./node_modules/.bin/rhx run --role role${role} --init hook${index}`,
        timeout: 'PT5S',
        filter,
      });
    }
    return { slug: `role${role}`, hooks: { onBrain } };
  });

/** A git repository with this package and a role package installed, synced and committed. Gives its folder. */
export const makeProject = ({ hooks = 30, roles = makeRoles(hooks), settings = {}, files = {} } = {}) => {
  const dir = newFolder();
  write(dir, '.gitignore', 'node_modules\n');
  write(dir, 'package.json', {
    name: 'app',
    devDependencies: { 'rhachet-hooks': `link:${PRODUCT}`, 'rhachet-roles-acme': '1.0.0' },
    'rhachet-hooks': {
      brains: ['claudecode'],
      ...settings,
      roles: [...roles.map(({ slug }) => slug), ...(settings.roles ?? [])],
    },
  });
  write(dir, 'node_modules/rhachet-roles-acme/package.json', {
    name: 'rhachet-roles-acme',
    version: '1.0.0',
  });
  write(
    dir,
    'node_modules/rhachet-roles-acme/index.js',
    `exports.getRoleRegistry = () => (${JSON.stringify({ slug: 'acme', roles })});`,
  );
  fs.symlinkSync(PRODUCT, join(dir, 'node_modules/rhachet-hooks'));
  for (const [file, content] of Object.entries(files)) write(dir, file, content);
  git(dir, 'init', '-q', '-b', 'main');
  cli(dir, 'sync');
  git(dir, 'add', '-A');
  git(dir, 'commit', '-qm', 'start');
  return dir;
};

const CONFIG_OF = { claudecode: '.claude/settings.json', codex: '.codex/hooks.json' };

/**
 * The case's part for one tool call: every entry that `sync` wrote and that the agent would start for it, each through
 * a shell. A call before a tool also counts the entries after it, unless it is refused.
 */
export const hookCall = (dir, payload, { brain = 'codex', isRefused = false } = {}) => {
  const { hooks } = JSON.parse(fs.readFileSync(join(dir, CONFIG_OF[brain]), 'utf8'));
  const goesOn = payload.hook_event_name === 'PreToolUse' && !isRefused;
  const calls = [payload.hook_event_name, ...(goesOn ? ['PostToolUse'] : [])].flatMap((event) =>
    (hooks[event] ?? [])
      .filter(
        ({ matcher = '*' }) => matcher === '*' || new RegExp(`^(?:${matcher})$`).test(payload.tool_name),
      )
      .flatMap((group) => group.hooks)
      .map(({ command }) => ({
        shell: command,
        input: JSON.stringify({ session_id: 'bench', cwd: dir, ...payload, hook_event_name: event }),
      })),
  );
  return { cwd: dir, env: { CLAUDE_PROJECT_DIR: dir }, calls, status: isRefused ? 2 : 0 };
};

/** The folder of a peer's package, installed once outside the project; null under PEERS=0. */
export const installPeer = (name, version) => {
  if (process.env.PEERS === '0') return null;
  const prefix = join(tmpdir(), 'rhachet-hooks-peers', `${name}-${version}`);
  const folder = join(prefix, 'node_modules', name);
  if (!fs.existsSync(folder))
    execFileSync('npm', [
      'install',
      '--prefix',
      prefix,
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      '--silent',
      `${name}@${version}`,
    ]);
  return folder;
};
