import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { type Json, SETTINGS, TestProject } from '../harness/TestProject';
import { checkOf, SCRIPT } from './healthKit';

const PACKAGE = 'node_modules/rhachet-roles-acme';
const BIN = '"$CLAUDE_PROJECT_DIR"/node_modules';
const MANIFEST = `slug: acme
roles:
  - slug: mechanic
    inits: { dirs: dist/inits }
    skills: { dirs: dist/skills }
  - slug: lister
    inits: { dirs: [dist/more] }
    skills: { dirs: [] }
`;
const run = (words: string): string => `${BIN}/.bin/rhachet run ${words}`;

/** Each command, and what `check` says of it. */
const COMMANDS: Record<string, string | null> = {
  [`${BIN}/rhachet-roles-acme/dist/inits/hooks/gate.sh`]: null,
  [`${BIN}/rhachet-roles-acme/gone.sh`]: 'broken script-missing',
  [`${BIN}/rhachet-roles-acme/dist/inits/plain.sh`]: 'broken script-not-executable',
  [`${BIN}/other-package/gone.sh`]: null,
  [run('--repo acme --role mechanic --init hooks/gate')]: null,
  [run('--repo=acme -r lister -i more/extra')]: null,
  [run('--repo acme --role mechanic --init gate')]: 'broken script-missing',
  [run('--repo acme --role lister --init extra')]: 'broken script-missing',
  [run('--repo acme --init crlf')]: 'broken script-crlf',
  [run('--repo acme --init plain')]: 'suspect script-not-executable',
  [run('--repo acme --init denies')]: 'suspect answer-ignored',
  [`${BIN}/rhachet-roles-acme/dist/inits/denies.sh`]: null,
  [run('--repo acme --init unclosed')]: 'broken script-syntax',
  [`node ${BIN}/rhachet-roles-acme/lacking.mjs`]: 'broken load-missing',
  [`node ${BIN}/rhachet-roles-acme/whole.mjs`]: null,
  [run('--repo another --init gone')]: null,
  [`${run('--repo acme --init lost')} || true`]: 'suspect script-missing',
  [`${BIN}/.bin/rhx route.bounce --mode hook`]: null,
  [`${BIN}/.bin/rhx ours`]: null,
  [`${BIN}/.bin/rhx keyrack unlock`]: null,
  'npx rhx route.gone': 'broken script-missing',
  [`${BIN}/.bin/rhachet roles boot --role mechanic`]: null,
  'sh "$CLAUDE_PROJECT_DIR"/.agent/repo=acme/role=mechanic/inits/plain.sh': null,
  'sh "$CLAUDE_PROJECT_DIR"/.agent/repo=acme/role=mechanic/inits/gone.sh': 'broken script-missing',
};

const projectOf = (commands: string[]): TestProject =>
  new TestProject()
    .useMechanic({ onBoot: commands.map((command) => ({ command })) })
    .write(SETTINGS, {})
    .write('.agent/repo=.this/role=any/skills/ours.sh', SCRIPT, 0o755)
    .write(`${PACKAGE}/rhachet.repo.yml`, MANIFEST)
    .write(`${PACKAGE}/dist/inits/hooks/gate.sh`, SCRIPT, 0o755)
    .write(`${PACKAGE}/dist/inits/plain.sh`, SCRIPT)
    .write(`${PACKAGE}/dist/inits/crlf.sh`, SCRIPT.replaceAll('\n', '\r\n'), 0o755)
    .write(`${PACKAGE}/dist/inits/unclosed.sh`, '#!/bin/sh\nif true; then exit 0\n', 0o755)
    .write(`${PACKAGE}/dist/inits/denies.sh`, `#!/bin/sh\necho '{"continue":false}'\n`, 0o755)
    .write(`${PACKAGE}/lacking.mjs`, "import './gone.mjs';\n")
    .write(`${PACKAGE}/whole.mjs`, "import './index.js';\nimport 'a-dependency';\n")
    .write(`${PACKAGE}/dist/more/extra.sh`, SCRIPT, 0o755)
    .write(`${PACKAGE}/dist/skills/deep/route.bounce.sh`, SCRIPT, 0o755)
    .sync()
    .commitAll();

const asPnpmHasIt = (project: TestProject): TestProject => {
  const store = '.pnpm/rhachet-roles-acme@1.0.0/node_modules';
  mkdirSync(project.path(`node_modules/${store}`), { recursive: true });
  renameSync(project.path(PACKAGE), project.path(`node_modules/${store}/rhachet-roles-acme`));
  symlinkSync(`${store}/rhachet-roles-acme`, project.path(PACKAGE));
  return project;
};

test.each([
  ['npm', (project: TestProject) => project],
  ['pnpm', asPnpmHasIt],
])("a role package's scripts are judged in the layout of %s", (_manager, layOut) => {
  const { findings, notices } = checkOf(layOut(projectOf(Object.keys(COMMANDS))));
  const problems: Json[] = [...findings, ...notices];
  expect(problems.map(({ kind, code }) => `${kind} ${code}`).sort()).toEqual(
    Object.values(COMMANDS).filter(Boolean).sort(),
  );
  expect(findings.map(({ command }: Json) => command)).toEqual(
    Object.keys(COMMANDS).filter((command) => COMMANDS[command]?.startsWith('broken')),
  );
  for (const { fix } of findings) expect(fix).toContain('rhachet-roles-acme 1.0.0');
});

test('a script that goes from the package is missed by no cached check, and `--fix` edits no package', () => {
  const project = projectOf([run('--repo acme --init hooks/gate'), run('--repo acme --init plain')]);
  for (const _run of [1, 2]) expect(project.cli('check').status).toBe(0);
  project.cli('check', '--fix');
  expect(project.run('test', ['-x', `${PACKAGE}/dist/inits/plain.sh`]).status).toBe(1);
  expect(checkOf(project.remove(`${PACKAGE}/dist/inits/hooks/gate.sh`)).findings).toMatchObject([
    { problem: 'rhachet-roles-acme 1.0.0 lacks the init "hooks/gate", so the hook fails at every call' },
  ]);
});
