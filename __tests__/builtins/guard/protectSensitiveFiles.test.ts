import { symlinkSync } from 'node:fs';
import { TestProject } from '../../harness/TestProject';
import { askGuards, shell, write } from './askGuards';
import { GITHUB_TOKEN } from './fakeSecrets';

const project = new TestProject()
  .write('.env', 'A=1')
  .write('certs/server.key', '')
  .write('notes/a.txt', '')
  .write('python/.env/pyvenv.cfg', '')
  .write('home/.ssh/deep/config', '');
symlinkSync('.env', project.path('settings'));
symlinkSync('.env.production', project.path('dangling'));
symlinkSync('home/.ssh/deep', project.path('shortcut'));

test("a refusal does not repeat a secret in the file's name", async () => {
  for (const event of [write(`${GITHUB_TOKEN}.key`), shell(`echo a > ${GITHUB_TOKEN}.key`)])
    expect(await askGuards(event, project.dir)).toMatch(/^Refused to change \[redacted\]\.key: /);
});

describe('a file tool', () => {
  test.each([
    '.env',
    'apps/web/.env.local',
    '.ENV.Production',
    '.envrc',
    'src/../.env',
    'credentials.json',
    'home/.aws/credentials',
    'home/.ssh/authorized_keys',
    'deploy/id_ed25519',
    'certs/private.pem',
    'certs/ca-key.pem',
    'settings',
    'dangling',
    'shortcut/new',
    'shortcut/../new',
  ])('may not write or edit %s', async (path) => {
    expect(await askGuards(write(path), project.dir)).toMatch(/^Refused to change .*allow --once/);
    expect(
      await askGuards(
        { type: 'file:edit', path: `${project.dir}/${path}`, oldContent: 'a', newContent: 'b' },
        project.dir,
      ),
    ).toMatch(/^Refused/);
  });

  test.each([
    '.env.example',
    '.env.local.sample',
    '.env.d.ts',
    'src/env.ts',
    '.environment',
    'src/credentials.ts',
    'docs/credentials.md',
    'deploy/id_ed25519.pub',
    'certs/fullchain.pem',
    'certs/public-key.pem',
    'locales/en/credentials.json',
    '.github/workflows/secrets.yml',
    'python/.env/lib/a.py',
    '.npmrc',
  ])('may write %s', async (path) => {
    expect(await askGuards(write(path), project.dir)).toBeUndefined();
  });

  test('may delete a link to a sensitive file, but not the file', async () => {
    expect(await askGuards({ type: 'file:delete', path: 'settings' }, project.dir)).toBeUndefined();
    expect(await askGuards({ type: 'file:delete', path: '.env' }, project.dir)).toContain(
      'Refused to remove .env',
    );
  });
});

describe('a shell command', () => {
  test.each([
    'echo A=2 >> .env',
    ': > .env',
    'make 2> .env.local',
    'echo A=2 > settings',
    'cd notes && echo A=2 >| ../.env',
    'F=.env; date &> "$F"',
    'echo A=2 | sudo tee -a .env',
    'cp .env.example .env',
    'cp .env.example settings',
    'cp .env.example "$APP_FOLDER/.env"',
    'cd "$(cat folder.txt)" && cp .env.example .env',
    "ssh host 'cd /srv/acme-app && cp .env.example .env'",
    'cp .env.example dangling',
    'cp .env .env.local',
    'cp example.d/prod .env.local',
    'cp /tmp/x/.env notes',
    'cp -t notes .env',
    'mv .env old',
    'mv new .env',
    'rm -f .e*',
    'rm certs/*',
    'rm .env.{local,test}',
    'sed -i.bak s/1/2/ .env',
    "sed -i '' -e s/1/2/ .env",
    'perl -pi -e s/1/2/ .env',
    'truncate -s 0 .env',
    'dd if=/dev/null of=.env',
    'ln -sf other .env',
    'curl -so .env https://acme.test',
    'git rm .env',
    'git clean -fx .env',
    'git restore .env',
    'git checkout main -- certs/server.key',
    'git -C home/.ssh rm deep/config',
    "find . -name '.env*' -delete",
    'cat key.pub >> ~/.ssh/authorized_keys',
    'rm -r ~/.aws',
    `python3 -c "open('.env', 'w').write('')"`,
  ])('may not do %j', async (command) => {
    expect(await askGuards(shell(command), project.dir)).toContain('allow --once');
  });

  test.each([
    'cp .env.example .env.local',
    'cd notes && cp ../env.sample .env',
    'cp -n .env.example .env',
    'cp -n .env.example "$APP_FOLDER/.env"',
    'git clone https://acme.test/app.git && cd app && cp .env.example .env',
    'source .env && npm start',
    'grep A < .env > /tmp/found.txt',
    'sed s/=.*/=/ .env > .env.example',
    'cp .env /tmp/copy.txt',
    'echo .env >> .gitignore',
    'git rm --cached .env',
    'git restore --staged .env',
    'git checkout credentials',
    'git clean -fx -e .env dist',
    'rm notes/*',
    'cp notes/* certs/',
    'rm -rf python/.env',
    'rm settings',
    'ssh -i ~/.ssh/id_rsa host ls',
    'ssh-keygen -lf ~/.ssh/id_rsa',
    'docker run --env-file .env app',
  ])('may do %j', async (command) => {
    expect(await askGuards(shell(command), project.dir)).toBeUndefined();
  });
});

describe('an allow-list', () => {
  const allowPaths = ['.env.test', './certs/*.key', 'settings'];

  test.each(['.env.test', 'apps/web/.env.test', 'certs/server.key'])('opens %s', async (path) => {
    expect(await askGuards(write(path), project.dir, { allowPaths })).toBeUndefined();
  });

  test.each(['.env', 'other/certs/a.key', 'certs/../a.key', 'settings'])('leaves %s closed', async (path) => {
    expect(await askGuards(write(path), project.dir, { allowPaths })).toMatch(/^Refused/);
  });
});
