import { symlinkSync } from 'node:fs';
import { newFolder, TestProject } from '../../harness/TestProject';
import { askGuards, linesOf, shell, write } from './askGuards';

const project = new TestProject()
  .write('.gitignore', '.env\nbackup\n')
  .write('.env', 'PORT=3000\nSTRIPE_KEY=abc\nDATABASE_URL=a\n')
  .write('certs/server.key', '')
  .write('src/a.ts', '');
symlinkSync('.env', project.path('settings'));
const ask = (command: string): Promise<string | undefined> => askGuards(shell(command), project.dir);
const read = (path: string, allowPaths?: string[]): Promise<string | undefined> =>
  askGuards({ type: 'file:read', path }, project.dir, { allowPaths });

test.each(['.env', 'settings', 'certs/server.key', '/home/dev/.ssh/id_rsa', '/home/dev/.aws/credentials'])(
  'the read tool may not read %s',
  async (path) => {
    expect(await read(path)).toMatch(/^Refused to read/);
  },
);

test.each([
  '.env.example',
  'src/a.ts',
  '/home/dev/.ssh/id_rsa.pub',
  '/home/dev/.ssh/config',
  '/home/dev/.ssh/known_hosts',
])('the read tool may read %s', async (path) => {
  expect(await read(path)).toBeUndefined();
});

test('allowPaths opens a file for reading', async () => {
  expect(await read('.env', ['.env'])).toBeUndefined();
});

test('the refusal names, within 120 columns, a command that passes and prints only names', async () => {
  const [, command = ''] = /`(.+?)`/.exec((await read('.env'))?.slice(0, 120) ?? '') ?? [];
  expect(await ask(command)).toBeUndefined();
  expect(project.run('sh', ['-c', command]).stdout).toBe('PORT=\nSTRIPE_KEY=\nDATABASE_URL=\n');
});

test.each(
  linesOf(`
    cat .env
    cat .e*
    head -n 5 certs/*
    cat < .env
    sed -n 1,5p .env
    sed 's/PORT=.*//' .env
    cat .env | grep -v '^#' | sort
    grep STRIPE .env
    grep -rn STRIPE_KEY .
    grep -r DATABASE_URL
    echo "$(cat .env)"
    source .env; echo $STRIPE_KEY
    while read line; do echo "$line"; done < .env
    cat .env >&2
    diff .env .env.example
    base64 ~/.ssh/id_ed25519
    git show HEAD:.env
    find . -name .env -exec cat {} +
    docker exec app cat /app/.env
    cp .env /tmp/a.txt; cat .env
    python3 -c "print(open('.env').read())"
  `),
)('a shell may not print with %s', async (command) => {
  expect(await ask(command)).toMatch(/^Refused to read/);
});

test.each([
  'cp .env .env.example',
  'cat .env >> README.md',
  'cat .env | tee src/a.ts > /dev/null',
  'cp certs/server.key src/a.txt',
])('a shell may not copy into the repository with %s', async (command) => {
  expect(await ask(command)).toMatch(/^Refused to copy/);
});

test.each(['git add -f .env', 'git add --force .', 'git add -Af', 'git add certs/server.key'])(
  'a shell may not %s',
  async (command) => {
    expect(await ask(command)).toMatch(/^Refused to stage/);
  },
);

test.each(
  linesOf(`
    export $(grep -v '^#' .env | xargs) && npm start
    set -a; . ./.env; echo $PORT; curl -H "key: $STRIPE_KEY" localhost
    source .env; echo "${'$'}{STRIPE_KEY:+set}"
    grep -q STRIPE_KEY .env && echo yes
    grep -c . .env
    grep ^PORT= .env
    grep -rn STRIPE_KEY . --exclude='.env*'
    grep -rn STRIPE_KEY src
    grep -oE '^[A-Z_]+' .env
    cut -d= -f1 .env
    sed -E 's/^([^=]+)=.*/\\1/' .env
    cat .env | sed 's/=.*/=***/'
    awk -F= '{print $1}' .env
    diff <(cut -d= -f1 .env) <(cut -d= -f1 .env.example)
    cat .env | wc -l
    cat certs/server.key | ssh-add -
    cat ~/.ssh/id_ed25519.pub
    cp .env backup
    scp .env host:app/config
    git add -f dist/a.js
    git add .env.example
    git add -A
    [ -f .env ] || cp .env.example .env
    test ! -e .env && cp .env.example .env
    if [[ ! -f .env ]]; then cp .env.example .env; fi
    if [ -f .env ]; then echo kept; else cp .env.example .env; fi
  `),
)('a shell may do %s', async (command) => {
  expect(await ask(command)).toBeUndefined();
});

test.each([
  '[ -f .env ] && cp .env.example .env',
  '[ -f other ] || cp .env.example .env',
  'make && [ -f .env ] || cp .env.example .env',
])('a test that does not rule the file out is no excuse in %s', async (command) => {
  expect(await ask(command)).toMatch(/^Refused to change/);
});

test('a .env in a temporary folder outside the project is an ordinary file', async () => {
  const path = `${newFolder()}/.env`;
  expect(await askGuards(write(path), project.dir)).toBeUndefined();
  expect(await read(path)).toBeUndefined();
});
