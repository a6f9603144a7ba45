import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { callHook, shellCall } from '../harness/callHook';
import { kindsOf } from '../harness/claudeSettings';
import { bindProject } from '../harness/probe';
import { PRODUCT, TestProject } from '../harness/TestProject';

const DIST = join(PRODUCT, 'dist');
const CACHE = 'node_modules/.cache/rhachet-hooks';
const MODULES = readFileSync(join(DIST, 'modules.txt'), 'utf8');

const evaluate = (script: string, project = new TestProject()): string =>
  project.run(process.execPath, ['-e', script]).output.trim();

test('dist is a few files, within 3.5 MB', () => {
  expect(readdirSync(DIST).length).toBeLessThan(15);
  expect(Number.parseInt(new TestProject().run('du', ['-sk', DIST]).stdout, 10)).toBeLessThan(3500);
});

test('every module loads, and each of its exports can be read', () => {
  // These start their work as they load, and each has tests of its own.
  const programs = ['cli', 'action', 'roleLoader', 'supplierLoader'];
  const ids = [...MODULES.matchAll(/^\/\/- (\S+)/gm)].map(([, id]) => id as string);
  const script = `const { load } = require(${JSON.stringify(join(DIST, 'loader.js'))});
    console.log(${JSON.stringify(ids.filter((id) => !programs.includes(id)))}.map((id) => ({ ...load(id, {}) })).length)`;
  expect([ids.length > 50, evaluate(script)]).toEqual([true, String(ids.length - programs.length)]);
});

test("a check of a project in sync loads none of Node's slow modules", () => {
  const project = bindProject({ brain: 'codex', settings: { roles: ['guard'] } });
  const slow = '/^NativeModule (crypto|zlib|http|worker_threads)$/';
  project.write(
    'spy.cjs',
    `process.on('exit', () => console.error(process.moduleLoadList.filter((name) => ${slow}.test(name))))`,
  );
  const spied = (...args: string[]): string =>
    project
      .run(process.execPath, ['-r', './spy.cjs', ...args], { input: JSON.stringify(shellCall('ls').payload) })
      .stderr.trim();
  const call = ['.rhachet-hooks/run', 'codex', 'PreToolUse'];
  // The first call unpacks the archive, and the second finds it in the cache.
  expect([spied(...call), spied(...call), spied(join(DIST, 'cli.js'), 'check')]).toEqual([
    expect.stringContaining('zlib'),
    '[]',
    '[]',
  ]);
});

test('a library loads when it is first used, and not with the file that imports it', () => {
  const project = bindProject({ brain: 'codex', onBrain: { onStop: [{ command: 'true' }] } });
  cpSync(DIST, project.path('copy'), { recursive: true });
  // The cache has a file for each large library that has loaded.
  const loadedBy = (...args: string[]): string[] => {
    project
      .write(`${CACHE}/any`, '')
      .remove(CACHE)
      .run(process.execPath, ['copy/cli.js', ...args]);
    return readdirSync(project.path(CACHE)).flatMap(
      (name) => /yaml|sucrase|simple-git|octokit/.exec(name) ?? [],
    );
  };
  expect(loadedBy('check')).toEqual([]);
  project.write('lefthook.yml', 'pre-commit: {}\n');
  expect(loadedBy('init', '--hooks')).toContain('yaml');
});

test('the package works with CRLF line ends', () => {
  const project = new TestProject();
  cpSync(DIST, project.path('copy'), { recursive: true });
  project.write('copy/modules.txt', MODULES.replaceAll('\n', '\r\n'));
  expect(evaluate("console.log(require('./copy').registry.get('codex').id)", project)).toBe('codex');
});

test("the library's values belong to the realm that loads it, as in Jest's sandbox", async () => {
  const { default: library } = await import(join(DIST, 'index.js'));
  expect(library.builtinHooks).toBeInstanceOf(Array);
});

test('the CLI says in one line that Node is too old', () => {
  const project = new TestProject().write('old.cjs', 'delete process.getBuiltinModule;');
  expect(project.run(process.execPath, ['-r', './old.cjs', join(DIST, 'cli.js'), 'check'])).toMatchObject({
    status: 2,
    output: `rhachet-hooks: needs Node 20.20 or later, and this is ${process.version}: upgrade Node\n`,
  });
});

test('a damaged cache changes no verdict', () => {
  const config = `import { hook } from 'rhachet-hooks'; export default { hooks: [
    hook().id('no').on('shell:before').do((ctx): void => { ctx.results.push({ blocked: true, reason: 'why' }); }).build()] };`;
  const project = bindProject({
    brain: 'codex',
    onBrain: { onStop: [{ command: 'echo true' }] },
    files: { 'rhachet-hooks.config.ts': config },
  });
  const statusOf = (): number | null => callHook(project, { brain: 'codex', ...shellCall('ls') }).status;
  expect([statusOf(), kindsOf(project)]).toEqual([2, []]);
  // This damage leaves the JSON valid, in the compiled code and in a declaration.
  const damaged = readdirSync(project.path(CACHE)).filter((name) => {
    if (name.startsWith('code-')) return false;
    const text = project.read(`${CACHE}/${name}`);
    const [half, rest] = [text.slice(0, text.length / 2), text.slice(text.length / 2)];
    const after =
      half.replace(/(.*)blocked: true/s, '$1blocked: null').replace('echo true', 'echo null') + rest;
    return project.write(`${CACHE}/${name}`, after) && after !== text;
  });
  expect(damaged).not.toEqual([]);
  expect([statusOf(), kindsOf(project)]).toEqual([2, []]);
});

test("kept bytecode is never damaged, nor another build's", () => {
  const project = bindProject({ brain: 'codex', settings: { roles: ['guard'] } });
  const refusal = (): string =>
    callHook(project, { brain: 'codex', ...shellCall('git push --force') }).stderr;
  const rewriteAll = (edit: (bytes: Buffer) => Buffer): void => {
    const kept = readdirSync(project.path(CACHE)).filter((name) => /^code-.*-runtime-/.test(name));
    expect(kept).not.toEqual([]);
    for (const name of kept)
      project.write(`${CACHE}/${name}`, edit(readFileSync(project.path(`${CACHE}/${name}`))));
  };
  expect(refusal()).toMatch(/^Refused/);

  // The first half of each file ends in bytecode.
  rewriteAll((bytes) => bytes.fill(0, bytes.length / 2 - 200, bytes.length / 2));
  expect(refusal()).toMatch(/^Refused/);

  // V8 alone would take a source of the same length for the same.
  rewriteAll((bytes) => {
    const half = `x${bytes.toString('latin1', 1, bytes.length / 2).replaceAll('Refused', 'REFUSED')}`;
    return Buffer.from(half + half, 'latin1');
  });
  expect(refusal()).toMatch(/^Refused/);
});
