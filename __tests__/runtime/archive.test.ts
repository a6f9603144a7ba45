import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { ConfigFiles } from '../../src/domain/AgentConfig';
import { isIntact } from '../../src/hooks-sync/runtimeBuild';
import { shellCall } from '../harness/callHook';
import { type Outcome, PRODUCT, TestProject } from '../harness/TestProject';

const FOLDER = '.rhachet-hooks';
const ARCHIVE = `${FOLDER}/archive.lock`;

const bind = (roles: string[], brains: string[]): TestProject =>
  new TestProject().configure({ roles, brains }).sync();
const project = bind(['guard', 'auditor'], ['claudecode', 'codex']);
const sound = readFileSync(project.path(ARCHIVE));
afterEach(() => project.write(ARCHIVE, sound));

const call = (
  command: string,
  { before = [], flags = [] }: { before?: string[]; flags?: string[] } = {},
): Outcome =>
  project.run(process.execPath, [...before, `${FOLDER}/run`, 'codex', 'PreToolUse', ...flags], {
    input: JSON.stringify(shellCall(command).payload),
  });
const flipped = (at: number): Buffer => Buffer.from(sound).fill((sound[at] as number) ^ 1, at, at + 1);

test.each([
  [['guard', 'auditor'], ['opencode', 'pi'], 250],
  [['guard', 'auditor'], ['kilo', 'pi'], 250],
  [['auditor'], ['claudecode'], 160],
])('%j in %j take at most 7 files and %i KB', (roles, brains, limit) => {
  const folder = bind(roles, brains).path(FOLDER);
  const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size);
  expect(sizes.length).toBeLessThanOrEqual(7);
  expect(sizes.reduce((sum, size) => sum + size) / 1024).toBeLessThan(limit);
});

test('tools take the archive for binary, and people can read it and the short loader', () => {
  expect(sound.subarray(0, 8)).toContain(0);
  expect(gunzipSync(sound).toString()).toContain('== unbash');
  expect(project.read(`${FOLDER}/run`)).toMatch(/^([ -~]{0,125}\n){1,80}$/);
});

test('the archive joins what the build compressed, so its bytes do not depend on the Node that syncs', () => {
  const built = readdirSync(join(PRODUCT, 'dist/runtime'))
    .filter((name) => name.endsWith('.gz'))
    .map((name) => readFileSync(join(PRODUCT, 'dist/runtime', name)));
  const used = built.filter((member) => sound.includes(member));
  expect(Buffer.concat(used).length).toBe(sound.length);
});

test.each([
  ['a bit of a part that the call does not need', flipped(sound.length - 100)],
  ['a bit of its first section', flipped(3000)],
  ['its end', sound.subarray(0, -1000)],
  [
    'its bytes to a conversion of line ends',
    Buffer.from(sound.toString('latin1').replaceAll('\n', '\r\n'), 'latin1'),
  ],
  ['its bytes to an editor', Buffer.from(sound.toString())],
  ['everything', Buffer.alloc(0)],
])('an archive that lost %s says so at every call, though the cache is warm', (_what, damaged) => {
  expect(call('ls')).toMatchObject({ status: 0, output: '' });
  project.write(ARCHIVE, damaged);
  const stderr = expect.stringMatching(/^rhachet-hooks: no hook ran: \S+archive.lock is damaged .* sync`\n$/);
  const stdout = expect.stringContaining('{"systemMessage":"rhachet-hooks: no hook ran');
  expect([call('ls'), call('ls'), call('ls', { flags: ['--fail-closed'] })]).toMatchObject([
    { status: 1, stderr, stdout },
    { status: 1, stderr },
    { status: 2, stderr },
  ]);
});

test('a damaged archive is named to the model in Copilot, which shows no message', () => {
  const { stdout } = project
    .write(ARCHIVE, 'damaged')
    .run(process.execPath, [`${FOLDER}/run`, 'copilot', 'PreToolUse']);
  expect(JSON.parse(stdout).additionalContext).toContain('is damaged');
});

test("a damaged archive still gives a plugin, which says so in each tool's result", () => {
  const script = `const result = { output: 'done' };
    require('./${FOLDER}/run').plugin('opencode').server()['tool.execute.after']({}, result);
    console.log(result.output)`;
  expect(project.write(ARCHIVE, flipped(50_000)).run(process.execPath, ['-e', script]).stdout).toMatch(
    /^done\n\n.* is damaged/,
  );
});

test('`sync` restores a damaged archive', () => {
  expect(project.write(ARCHIVE, flipped(50_000)).cli('check').status).toBe(1);
  expect(readFileSync(project.sync().path(ARCHIVE)).equals(sound)).toBe(true);
});

test('only the whole, unedited folder matches its digest', () => {
  const matches = (
    archive: Buffer,
    { run = project.read(`${FOLDER}/run`), part = 'guard' } = {},
  ): boolean => {
    const texts: Record<string, string> = { [ARCHIVE]: archive.toString('base64'), [`${FOLDER}/run`]: run };
    const files = { text: (path: string) => texts[path] ?? null } as ConfigFiles;
    const { digest } = project.readJson('rhachet-hooks.lock.json').runtime;
    return isIntact({ files, digest, parts: ['core', 'handlers', 'codex', part] });
  };
  const withMore = (text: string): Buffer => Buffer.concat([sound, gzipSync(text)]);
  expect(matches(sound)).toBe(true);
  expect([
    matches(sound, { part: 'permissions' }),
    matches(sound, { run: '// off' }),
    matches(flipped(50_000)),
    matches(withMore('\n//- main\n')),
    matches(withMore('\n//// core\n\n//- main\n')),
    matches(withMore('\n//// more\n\n//- main\n')),
    matches(gzipSync(gunzipSync(sound))),
  ]).not.toContain(true);
});

describe('older Nodes', () => {
  // These stand in for the real ones by taking away what those lack.
  const on = (script: string): { before: string[] } => ({
    before: ['-r', project.write('old.cjs', script).path('old.cjs')],
  });

  test('the guards hold without what Node 18 lacks', () => {
    const node18 = on(`delete process.getBuiltinModule;
      for (const name of ['toSorted', 'toReversed', 'toSpliced', 'with']) delete Array.prototype[name];`);
    expect([call('cat .env', node18), call('ls | wc', node18)]).toMatchObject([
      { status: 2 },
      { status: 0, output: '' },
    ]);
  });

  test('the code uses nothing else that came later', () => {
    const later =
      /(Object|Map)\.groupBy|Promise\.(withResolvers|try)|fromAsync|RegExp\.escape|Iterator\.from|AbortSignal\.any|URL\.(canParse|parse)|\.(with|union|intersection|difference|isSubsetOf|isWellFormed|toWellFormed|styleText|globSync|matchesGlob|parseEnv|crc32)\b[()]|\.parentPath/g;
    const code = gunzipSync(readFileSync(bind(['guard', 'auditor', 'permissions'], ['codex']).path(ARCHIVE)));
    expect(code.toString().match(later)).toBeNull();
  });

  test('an earlier one gets one line', () => {
    expect(
      call('ls', on("Object.defineProperty(process.versions, 'node', { value: '16.20.2' })")),
    ).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^rhachet-hooks: no hook ran: the hooks need Node 18 or later.*\n$/),
    });
  });
});

test('the lock file has no bare hex string, which a secret scanner would take for a key', () =>
  expect(project.read('rhachet-hooks.lock.json')).not.toMatch(/"[\da-f]{32,}"/));
