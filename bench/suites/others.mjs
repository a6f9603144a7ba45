import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, git, makeProject, makeRoles, PRODUCT, write } from '../project.mjs';

const SETTINGS = '.claude/settings.json';
const SIZES = [30, 3000];

const program = (name, cwd, code, more) => ({
  name,
  cwd,
  args: ['-e', `const h = require(process.argv[1]); ${code}`, PRODUCT],
  ...more,
});

const restore = (cwd) => {
  git(cwd, 'checkout', '-q', '.');
  rmSync(join(cwd, 'team.role.json'), { force: true });
};

const commands = (hooks) => {
  const [synced, fresh, byHand] = [1, 2, 3].map(() =>
    makeProject({ hooks, settings: { brains: ['claudecode', 'codex'] } }),
  );
  const handWritten = Array.from({ length: hooks }, (_, index) => ({
    type: 'command',
    command: `./hook${index}`,
  }));
  return [
    { name: `list, ${hooks} hooks`, cwd: synced, args: [CLI, 'list'], prints: 'trust step' },
    {
      name: `try, none of ${hooks} hooks matches`,
      cwd: synced,
      args: [CLI, 'try', 'read', 'a'],
      prints: 'allowed',
    },
    {
      name: `init --hooks, ${hooks} hooks`,
      cwd: fresh,
      args: [CLI, 'init', '--hooks'],
      prints: 'updated',
      before: () => write(fresh, SETTINGS, '{}\n'),
    },
    {
      name: `import, ${hooks} hooks`,
      cwd: byHand,
      args: [CLI, 'import'],
      prints: `imported ${hooks} hooks`,
      before: () => {
        restore(byHand);
        write(byHand, SETTINGS, { hooks: { Stop: [{ hooks: handWritten }] } });
      },
    },
  ];
};

const library = (hooks) => {
  const cwd = makeProject({ hooks, files: { 'roles.json': makeRoles(hooks) } });
  const hook = "{ author: 'repo=a/role=b', event: 'onStop', command: './x', timeout: 'PT5S' }";
  const roles = "require('./roles.json').map((role) => ({ role, registry: { slug: 'acme' } }))";
  return [
    program(
      `library, checkHooks, ${hooks} hooks`,
      cwd,
      'h.checkHooks().then((plan) => console.log(plan.findings.length, "found"))',
      {
        prints: '0 found',
        before: () => restore(cwd),
      },
    ),
    program(
      `library, one upsert among ${hooks} hooks`,
      cwd,
      `h.getBrainHooks({ slug: 'claude' }).dao.set.upsert({ hook: ${hook} })`,
      { before: () => restore(cwd) },
    ),
    program(
      `library, apply roles of ${hooks} hooks`,
      cwd,
      `h.applyRoleHooksToDetectedBrains({ roles: ${roles}, from: '.' }).then(({ errors }) => console.log(errors.length, 'errors'))`,
      { prints: '0 errors', before: () => write(cwd, SETTINGS, '{}\n') },
    ),
  ];
};

export default () => ({
  cases: SIZES.flatMap((hooks) =>
    [...commands(hooks), ...library(hooks)].map((item) => (hooks > 30 ? { ...item, rounds: 3 } : item)),
  ),
});
