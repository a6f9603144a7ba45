import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { createDangerousCommandsGuard } from '../../../src/builtins/guard/guards';
import { TestProject } from '../../harness/TestProject';
import { askGuards, readLabelled, shell } from './askGuards';

// Git commands pass where they would lose nothing, so the project has unsaved work of every kind.
const EDITED = ['src/index.ts', 'bin/run', 'lib/parts/a.ts', 'docs/a.md'];
const project = new TestProject();
for (const file of EDITED) project.write(file, 'committed');
project.commitAll();
for (const file of [...EDITED, 'src/new.ts']) project.write(file, 'unsaved');
const ask = (command: string, allow: (string | RegExp)[] = []): Promise<string | undefined> =>
  askGuards(shell(command), project.dir, [createDangerousCommandsGuard({ allow })]);

const labelled = readLabelled<{ command: string; block: boolean }>('dangerous-commands');
const commandsLabelled = (block: boolean): string[] =>
  labelled.filter((line) => line.block === block).map(({ command }) => command);
const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

describe('the model-labelled commands', () => {
  test.each(commandsLabelled(true))('refuses %j, with a reason and a way on', async (command) => {
    expect(await ask(command)).toMatch(/^Refused: this command (?!cannot).+\. .+\. Only the user may run it/);
  });

  test.each(commandsLabelled(false))('allows %j', async (command) => {
    expect(await ask(command)).toBeUndefined();
  });

  test('keep their verdict inside any wrappers', async () => {
    const wrapper = fc.constantFrom<(command: string) => string>(
      (command) => `sudo -u app bash -c ${quote(command)}`,
      (command) => `eval ${quote(command)}`,
      (command) => `npm test && (\n${command}\n)`,
      (command) => `out=$(\n${command}\n)`,
      (command) => `if true; then\n${command}\nfi`,
      (command) => `printf %s ${quote(command)} | timeout 5 sh`,
    );
    const property = fc.asyncProperty(
      fc.constantFrom(...labelled),
      fc.array(wrapper, { maxLength: 3 }),
      async ({ command, block }, wrappers) => {
        expect((await ask(wrappers.reduce((inner, wrap) => wrap(inner), command))) !== undefined).toBe(block);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 600 });
  });

  test('are harmless as data', async () => {
    for (const command of commandsLabelled(true))
      expect(await ask(`git commit -m ${quote(command)}`)).toBeUndefined();
  });
});

describe('the files on disk', () => {
  test('tell a folder from a file that git restores', async () => {
    expect(await ask('git restore bin')).toContain('uncommitted');
    expect(await ask('git restore bin/run')).toBeUndefined();
  });

  test('tell a folder from a branch that git checks out', async () => {
    for (const path of ['src', 'lib/parts'])
      expect(await ask(`git checkout ${path}`)).toContain('uncommitted');
    for (const name of ['docs', 'fix/parts', 'fix/"$NAME"', 'lib/parts/a.ts'])
      expect(await ask(`git checkout ${name}`)).toBeUndefined();
  });

  test('tell a fresh clone from one that was there before', async () => {
    const command = 'git clone https://acme.test/lib.git; git -C lib reset --hard';
    expect(await ask(command)).toBeUndefined();
    project.write('lib/.git/HEAD', '');
    expect(await ask(command)).toContain('uncommitted');
    project.remove('lib');
  });

  test('tell the removal of a link from that of its target', async () => {
    symlinkSync('.git', project.path('link'));
    expect(await ask('rm -rf link')).toBeUndefined();
    expect(await ask('rm -rf link/')).toContain('.git');
  });

  test("count, from the event's own folder", async () => {
    expect(await askGuards({ ...shell('rm -rf *'), cwd: project.path('src') }, project.dir)).toBeUndefined();
    expect(await askGuards({ ...shell('rm -rf ../.git'), cwd: project.path('src') }, project.dir)).toContain(
      '.git',
    );
  });
});

describe('an allow-list', () => {
  const allow = [
    'git reset --hard origin/*',
    'psql -c "DROP TABLE tmp_*"',
    'git clean **',
    'cd .git && rm -rf *',
    /^dropdb demo_\w+$/g,
  ];

  test.each([
    'git fetch && git reset  --hard "origin/main"',
    'sudo psql -c "DROP TABLE tmp_a;"',
    'git clean -fd src',
    'cd .git && rm -rf *',
    'dropdb demo_a; dropdb demo_b',
  ])('lets %j through', async (command) => {
    expect(await ask(command)).toBeDefined();
    expect(await ask(command, allow)).toBeUndefined();
  });

  test.each([
    'git reset --hard origin/main && rm -rf ~',
    'git reset --hard origin/$(rm -rf ~)',
    'git reset --hard HEAD~1',
    'git clean -fd > /dev/sda',
    'psql -c "DROP TABLE tmp_a; DROP DATABASE app"',
    'cd / && rm -rf *',
    'dropdb demo_a; dropdb app',
  ])('lets nothing ride along in %j', async (command) => {
    expect(await ask(command, allow)).toMatch(/^Refused/);
  });
});

describe('a command that is hard to read', () => {
  test('is judged line by line after a syntax error', async () => {
    expect(await ask("echo it's\nrm -rf ~")).toContain('home');
    expect(await ask("echo it's\nls")).toBeUndefined();
  });

  test('is read the same with Windows line ends', async () => {
    expect(await ask('cd /\r\nrm -rf usr\r\n')).toContain('system');
  });

  test.each([
    ['too long', `echo ${'a'.repeat(2 ** 20)}`],
    ['nested too deeply', `${'$('.repeat(5000)}ls${')'.repeat(5000)}`],
    ['wrapped too often', `${'env '.repeat(5000)}ls`],
    ['multiplied by braces', `echo ${'{a,b}'.repeat(40)}`],
    ['multiplied by a variable', `a=ab;${'a=$a$a;'.repeat(60)}`],
    ['full of heredocs', '<<a '.repeat(200_000)],
    ['searching too many folders', `cat ${'*/*/*/* '.repeat(5000)}`],
    ['running itself', `a='eval "$a"'; eval "$a"`],
  ])('is refused when %s', async (_how, command) => {
    expect(await ask(command)).toContain('cannot be checked');
  });

  test('is allowed when it is merely long', async () => {
    expect(await ask('npm run step --silent\n'.repeat(5000))).toBeUndefined();
    expect(await ask('for a in {1..999}; do for b in {1..999}; do echo $a $b; done; done')).toBeUndefined();
  });

  test('never makes a guard throw', async () => {
    const pieces =
      ' |;|&|\n|(|)|{|}|$|"|\'|`|\\|<<|>|*|[|=|,|-|..|/|a|cd |find |xargs |sudo |cp |sed -i |git |for |do |__proto__|constructor'.split(
        '|',
      );
    const property = fc.asyncProperty(
      fc.string({ unit: fc.constantFrom('|', '\0', ...pieces), maxLength: 14 }),
      async (command) => {
        expect((await askGuards(shell(command), project.dir)) ?? 'Refused').toMatch(/^Refused/);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('zsh syntax', () => {
  test.each([
    'ls **/*.ts(N) && rm -rf ~',
    'cd ~; ls a.log(N); rm -rf Documents',
    'rm -rf a.log(N) ~',
    'for f in *.log(N); do git reset --hard; done',
    'for f (/tmp/a ~) rm -rf $f',
    'for f (a b) { echo $f }; git reset --hard',
    'foreach f (a b) git reset --hard; end',
    'diff =(ls) =(git reset --hard)',
    '() { rm -rf ~ }',
    'if [[ -d a ]] { rm -rf ~ }',
    'ls (a|b).txt 2>&1; rm -rf ~',
    'sleep 1 &| rm -rf ~',
    'echo $(ls a.ts(N); rm -rf ~)',
    'ls (a|b)\nls (c|d) && rm -rf ~',
    'repeat 3 git reset --hard',
    '=rm -rf ~',
  ])('does not hide the harm in %j', async (command) => {
    expect(await ask(command)).toMatch(/^Refused: this command (?!cannot)/);
  });

  test.each([
    'rm -f *.log(N) && echo "rm -rf ~"',
    'ls (a|b).txt; echo "a; rm -rf ~" # b; rm -rf ~',
    'for f (a b) echo $f',
  ])('lets %j pass', async (command) => {
    expect(await ask(command)).toBeUndefined();
  });
});

test('a package script may call a verb of its own name, and is still judged', async () => {
  const scripts = {
    build: 'bun build app.ts --outdir out',
    audit: 'pnpm audit --prod',
    ping: 'yarn pong -a',
    pong: 'yarn ping -b',
    outdated: 'pnpm outdated --long && git push --force',
  };
  const { dir } = new TestProject().write('package.json', { scripts });
  const askIn = (command: string): Promise<string | undefined> => askGuards(shell(command), dir);
  for (const command of ['bun run build', 'npm run build', 'pnpm audit', 'yarn ping'])
    expect(await askIn(command)).toBeUndefined();
  expect(await askIn('npm run outdated')).toMatch(/overwrites history/);
});

test.each(['/tmp', '/private/tmp', '/private/var/folders/ab/T'])(
  '%s is a temporary folder',
  async (folder) => {
    expect(await ask(`rm -rf ${folder}/clone/.git`)).toBeUndefined();
    expect(await ask(`git clone url ${folder}/$name && git -C ${folder}/$name reset --hard`)).toBeUndefined();
  },
);

test('a megabyte of substitutions that never close is refused', async () => {
  expect(await ask('$(a( '.repeat(200_000))).toMatch(/nested too deeply/);
});
