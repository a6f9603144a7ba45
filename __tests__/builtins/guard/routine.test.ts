import fc from 'fast-check';
import { isRoutineCommand, isRoutinePath } from '../../../src/builtins/guard/routine';
import { sensitiveKindOf } from '../../../src/builtins/guard/sensitive/kinds';
import { traceShell } from '../../../src/shell/traceShell';
import { TestProject } from '../../harness/TestProject';

test.each([
  'git status',
  'GOOS=windows go test ./... 2>&1 | grep -v "warning:\\|^ok$" | sort -r',
  'rg -n "token|auth" src/auth/token.ts\ngh pr view 31 --json url',
  'git push -u origin topic',
  'rm -rf node_modules dist',
  'cat src/a.ts',
  'grep -rn x src | head',
  "sed -n '1,20p' src/a.ts",
  'cd api && npm test 2>&1 | tail -20',
  `rg -n "a|b" src/*.ts; git commit -m 'x > y'`,
])('%j is routine', (command) => {
  expect(isRoutineCommand(command, '/app')).toBe(true);
});

test('in a routine command, the parser finds no other program and no changed file', () => {
  const pieces = [' ls', ' touch', ' a', ' 2>&1', ' 2>/dev/null', ' && ', '$(touch)', ...' ;|&\n\'"`\\#<>'];
  const rest = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 7 });
  const samples = fc.sample(rest, { seed: 1, numRuns: 50_000 });
  const commands = new Set(
    samples.flatMap((text) => [`ls${text}`, `ls ${text}`]).filter((text) => isRoutineCommand(text, '/app')),
  );
  expect(commands.size).toBeGreaterThan(300);
  for (const command of commands) {
    const { runs, changes } = traceShell({ command, cwd: '/app', root: '/app' });
    expect(runs.filter(({ name }) => name !== 'ls')).toEqual([]);
    expect(changes.filter(({ path }) => path !== '/dev/null')).toEqual([]);
  }
});

test.each([
  ['git diff --output=a.patch', '/app'],
  ['rg -uu API_KEY', '/app'],
  ['grep -e x -e y .env', '/app'],
  ['grep -A 3 x .e*', '/app'],
  ['sort -o a.txt b.txt', '/app'],
  ['sed -n 1p -i a.txt', '/app'],
  ['git push origin +topic', '/app'],
  ['git push origin :main', '/app'],
  ['git branch -D old', '/app'],
  ['make db-drop', '/app'],
  ['mise run db:reset', '/app'],
  ['gh api -X DELETE repos/a/b', '/app'],
  ['cd ~/.ssh && cat deploy', '/app'],
  ['cd .. && rm -rf dist', '/app'],
  ['rm -rf node_modules src', '/app'],
  ['cat deploy', '/home/me/.ssh'],
])('%j in %s is not routine', (command, cwd) => {
  expect(isRoutineCommand(command, cwd)).toBe(false);
});

test('removing a build is routine only where git ignores all of it', () => {
  const project = new TestProject().write('dist/a.js', '');
  const isRoutineUnder = (rules: string): boolean =>
    isRoutineCommand('rm -rf dist', project.write('.gitignore', rules).dir);
  expect(['/dist/\r\n', 'dist2\n', 'dist\n!dist/keep\n'].map(isRoutineUnder)).toEqual([true, false, false]);
});

test('a script is routine only if what it runs is', () => {
  const { dir } = new TestProject({
    scripts: { lint: 'eslint . && tsc', all: 'npm run lint', clean: 'rm -r lib', loop: 'npm run loop' },
  });
  expect(
    ['lint', 'all', 'clean', 'loop', 'lint -w a'].map((name) => isRoutineCommand(`npm run ${name}`, dir)),
  ).toEqual([true, true, false, false, false]);
});

test.each(
  `.env .dev.vars id_rsa ssh_host_rsa_key a.key a.p12 a.pfx a.ppk a.jks a.keystore a.pem .netrc .pgpass .pypirc .htpasswd
  .vault-token credentials secrets.yml service-account.json .ssh/a .gnupg/a .aws/config .kube/config .docker/config.json
  .config/gh/hosts.yml .codex/auth.json etc/shadow`.split(/\s+/),
)('reading the sensitive file %s is not routine', (file) => {
  expect(sensitiveKindOf(`/app/${file}`)).toBeDefined();
  expect([isRoutinePath(file, '/app'), isRoutineCommand(`ls && cat ${file}`, '/app')]).toEqual([
    false,
    false,
  ]);
});
