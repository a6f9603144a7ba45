import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, cli, git, installPeer, makeProject, makeRoles, newFolder, write } from '../project.mjs';

const ALL_AGENTS = [
  'claudecode',
  'opencode',
  'codex',
  'gemini',
  'copilot',
  'qwen',
  'droid',
  'cline',
  'cursor',
  'kiro',
  'pi',
  'codebuddy',
  'kilo',
];
const SETTINGS = '.claude/settings.json';

const check = (name, cwd, more) => ({ name, cwd, args: [CLI, 'check'], prints: 'in sync', ...more });

const syncFromEmpty = (hooks, more) => {
  const cwd = makeProject({ hooks });
  return {
    name: `sync from empty, ${hooks} hooks`,
    cwd,
    args: [CLI, 'sync'],
    prints: 'fixed',
    before: () => write(cwd, SETTINGS, '{}\n'),
    ...more,
  };
};

const checkDrifted = (hooks, more) => {
  const cwd = makeProject({ hooks });
  write(
    cwd,
    SETTINGS,
    readFileSync(join(cwd, SETTINGS), 'utf8').replaceAll('"timeout": 5', '"timeout": 5000'),
  );
  return check(`check, each of ${hooks} hooks drifted`, cwd, { status: 1, prints: 'drifted', ...more });
};

/** With no relative command, the `env` key is absent, so each command is read. */
const rolesFromAnyFolder = (hooks) =>
  JSON.parse(
    JSON.stringify(makeRoles(hooks)).replaceAll('./node_modules', '$CLAUDE_PROJECT_DIR/node_modules'),
  );

/** As a real project has it: a role package that imports many files, and a large lockfile. */
const makeHeavyProject = () => {
  const parts = Array.from({ length: 1000 }, (_, index) => `lib/part${index}.js`);
  const registry = JSON.stringify({ slug: 'acme', roles: makeRoles(30) });
  const packages = Object.fromEntries(
    Array.from({ length: 3000 }, (_, index) => [
      `node_modules/other${index}`,
      { version: '1.0.0', integrity: 'x'.repeat(250) },
    ]),
  );
  return makeProject({
    files: {
      ...Object.fromEntries(
        parts.map((part) => [`node_modules/rhachet-roles-acme/${part}`, 'exports.part = 1;']),
      ),
      'node_modules/rhachet-roles-acme/index.js': `${parts.map((part) => `require('./${part}');`).join('')}exports.getRoleRegistry = () => (${registry});`,
      'package-lock.json': {
        packages: { ...packages, 'node_modules/rhachet-roles-acme': { version: '1.0.0' } },
      },
    },
  });
};

/** A project with no package.json, and ten copied roles of three hooks and twenty files each. */
const makeCopiedRoles = () => {
  const [source, dir] = [newFolder(), newFolder()];
  const slugs = Array.from({ length: 10 }, (_, index) => `role${index}`);
  const hook = (index) => ({ command: `sh \${ROLE_ROOT}/hook${index}.sh`, filter: { what: 'Bash' } });
  for (const slug of slugs) {
    write(source, `${slug}/${slug}.role.json`, { slug, hooks: { onBrain: { onTool: [0, 1, 2].map(hook) } } });
    for (let index = 0; index < 19; index += 1) write(source, `${slug}/hook${index}.sh`, 'exit 0\n');
  }
  const commitAll = (cwd) => {
    git(cwd, 'add', '-A');
    git(cwd, 'commit', '-qm', 'start', '--no-verify');
  };
  for (const cwd of [source, dir]) git(cwd, 'init', '-q');
  commitAll(source);
  for (const slug of slugs) cli(dir, 'add', `file://${source}//${slug}`);
  commitAll(dir);
  return dir;
};

const rulesyncCheck = (folder, count) => {
  const cwd = newFolder();
  const preToolUse = Array.from({ length: count }, (_, index) => ({
    command: `./hook${index}`,
    matcher: 'Bash',
    timeout: 5,
  }));
  write(cwd, '.rulesync/hooks.json', { version: 1, hooks: { preToolUse } });
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const args = [join(folder, bin.rulesync), 'generate', '--targets', 'claudecode', '--features', 'hooks'];
  execFileSync(process.execPath, args, { cwd });
  return { name: `rulesync 17 generate --check, ${count} hooks`, cwd, args: [...args, '--check'], rounds: 3 };
};

export default () => {
  const rulesync = installPeer('rulesync', '17.0.0');
  const cold = makeProject();
  return {
    cases: [
      check('check, 30 hooks', makeProject(), { target: 1.3 }),
      check('check, 10 copied roles', makeCopiedRoles(), { target: 1.4 }),
      check('check, 3000 hooks', makeProject({ hooks: 3000 }), { target: 2.5 }),
      check('check, 3000 hooks that need no anchor', makeProject({ roles: rolesFromAnyFolder(3000) }), {
        target: 2.5,
      }),
      check('check, 30000 hooks', makeProject({ hooks: 30_000 }), { rounds: 3 }),
      check('check, 30 hooks in all 13 agents', makeProject({ settings: { brains: ALL_AGENTS } }), {
        target: 1.5,
      }),
      check('check, 30 hooks, a package of 1000 files, a 1 MB lockfile', makeHeavyProject()),
      check('check, 30 hooks, empty cache', cold, {
        before: () => rmSync(join(cold, 'node_modules/.cache'), { recursive: true, force: true }),
      }),
      checkDrifted(30),
      checkDrifted(3000, { rounds: 3 }),
      syncFromEmpty(3000, { target: 3 }),
      syncFromEmpty(30_000, { rounds: 3 }),
      ...(rulesync ? [30, 3000].map((count) => rulesyncCheck(rulesync, count)) : []),
    ],
  };
};
