import { TestProject } from '../../harness/TestProject';
import { askGuards, shell, write } from './askGuards';
import { GITHUB_TOKEN, noise } from './fakeSecrets';

const project = new TestProject().write('legacy.ts', `old = '${GITHUB_TOKEN}'\n`);
const OTHER_TOKEN = `ghp_${noise(36, undefined, 'other')}`;

describe('a secret in a write', () => {
  test('is refused by kind and line, and not repeated', async () => {
    const reason = await askGuards(write('a.ts', `one\ntwo = '${GITHUB_TOKEN}'`), project.dir);
    expect(reason).toContain('line 2 of the new text holds a GitHub token');
    expect(reason).not.toContain(GITHUB_TOKEN.slice(4, 12));
  });

  test('is found at the end of 10 MB of near matches', async () => {
    const content = `${'ghp_ sk- AKIA://a:'.repeat(600_000)} ${GITHUB_TOKEN}`;
    expect(await askGuards(write('big.txt', content), project.dir)).toContain('GitHub token');
  });

  test('passes if the file held it already, unless another comes with it', async () => {
    expect(await askGuards(write('legacy.ts', `moved = '${GITHUB_TOKEN}'`), project.dir)).toBeUndefined();
    expect(await askGuards(write('legacy.ts', `${GITHUB_TOKEN} ${OTHER_TOKEN}`), project.dir)).toContain(
      'GitHub',
    );
  });

  test('passes if its value or its file is allowed', async () => {
    const event = write('test/fixtures/deep/a.json', GITHUB_TOKEN);
    expect(
      await askGuards(event, project.dir, { allowSecrets: [`${GITHUB_TOKEN.slice(0, 9)}*`] }),
    ).toBeUndefined();
    expect(await askGuards(event, project.dir, { allowSecretsIn: ['test/fixtures/'] })).toBeUndefined();
    expect(
      await askGuards(event, project.dir, { allowSecrets: [OTHER_TOKEN], allowSecretsIn: ['fixtures/*'] }),
    ).toContain('GitHub');
  });
});

describe('an edit', () => {
  const edit = (oldContent: string, newContent: string): Promise<string | undefined> =>
    askGuards({ type: 'file:edit', path: 'a.ts', oldContent, newContent }, project.dir);

  test('may keep or remove a secret, but not add one', async () => {
    expect(await edit(`a = ${GITHUB_TOKEN}`, `b = ${GITHUB_TOKEN}`)).toBeUndefined();
    expect(await edit(GITHUB_TOKEN, 'process.env.TOKEN')).toBeUndefined();
    expect(await edit(GITHUB_TOKEN, OTHER_TOKEN)).toContain('GitHub');
  });
});

describe('a shell command', () => {
  const ask = (shape: string): Promise<string | undefined> =>
    askGuards(shell(shape.replace('§', GITHUB_TOKEN)), project.dir);

  test.each([
    'echo "token: §" > config.yml',
    "printf 'a=%s\\n' § >> config.ini",
    "cat > config.ts <<'EOF'\nexport const token = '§';\nEOF",
    'cat <<EOF | sudo tee config.ts >/dev/null\n§\nEOF',
    'T=§; { echo one; echo "$T"; } > config.ts',
    'bash -c "echo § > config.ts"',
    'sed -i "s/TOKEN/§/" config.ts',
  ])('is refused for writing one: %j', async (shape) => {
    expect(await ask(shape)).toContain('GitHub token');
  });

  test.each([
    'GH_TOKEN=§ gh pr list > prs.txt',
    'echo § | gh auth login --with-token 2> errors.log',
    'echo § > /dev/null',
    'grep -rl § . > found.txt',
    'sed -i "s/§/TOKEN/" config.ts',
    'echo "url=postgres://app:$DB_PASS$SUFFIX-12345@db.acme.test" > config.ini',
  ])('passes when it writes none: %j', async (shape) => {
    expect(await ask(shape)).toBeUndefined();
  });
});
