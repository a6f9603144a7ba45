import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { callHook, shellCall } from '../harness/callHook';
import { kindsOf } from '../harness/claudeSettings';
import { bindProject } from '../harness/probe';
import { PRODUCT, TestProject } from '../harness/TestProject';

const DIST = join(PRODUCT, 'dist');
const BUNDLES = [
  ...readdirSync(DIST).filter((name) => name.endsWith('.js')),
  ...readdirSync(join(DIST, 'runtime'))
    .filter((name) => !['digest', 'licences', 'manifest'].includes(name))
    .map((name) => `runtime/${name}`),
].map((name) => join(DIST, name));

// these start their work as they load, and each has tests of its own
const PROGRAMS = /\/(cli|action|roleLoader|supplierLoader)\.js$/;

test('every bundle loads, and exports something', () => {
  const files = BUNDLES.filter((file) => !PROGRAMS.test(file));
  const script = `console.log(JSON.stringify(${JSON.stringify(files)}.filter((file) => typeof require(file) !== 'function' && Object.keys(require(file)).length === 0)))`;
  expect(new TestProject().run(process.execPath, ['-e', script])).toMatchObject({
    status: 0,
    output: '[]\n',
  });
});

test('every file that a bundle asks for is shipped, and none of the runtime reaches out of its folder', () => {
  // minified code has no blank before a call, so this leaves out the text of generated plugins
  const asked = BUNDLES.flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/(?<!\s)require\("(\.[^"]+)"\)/g)].map(([, path]) => ({
      file,
      path: join(dirname(file), path as string),
    })),
  );
  expect(asked.length).toBeGreaterThan(BUNDLES.length);
  expect(asked.filter(({ path }) => !BUNDLES.includes(path))).toEqual([]);
  expect(
    asked.filter(({ file, path }) => file.includes('/dist/runtime/') && dirname(path) !== dirname(file)),
  ).toEqual([]);
});

test('a damaged cache changes no verdict', () => {
  const config = `import { hook } from 'rhachet-hooks'; export default { hooks: [
    hook().id('no').on('shell:before').do((ctx): void => { ctx.results.push({ blocked: true, reason: 'why' }); }).build()] };`;
  const project = bindProject({
    brain: 'codex',
    onBrain: { onStop: [{ command: 'echo true' }] },
    files: { 'rhachet-hooks.config.ts': config },
  });
  const folder = 'node_modules/.cache/rhachet-hooks';
  const statusOf = (): number | null => callHook(project, { brain: 'codex', ...shellCall('ls') }).status;
  expect([statusOf(), kindsOf(project)]).toEqual([2, []]);
  // damage that leaves the JSON valid, in the compiled code and in a declaration
  const damaged = readdirSync(project.path(folder)).filter((name) => {
    if (name.startsWith('code-')) return false;
    const text = project.read(`${folder}/${name}`);
    const [half, rest] = [text.slice(0, text.length / 2), text.slice(text.length / 2)];
    const after =
      half.replace(/(.*)blocked: true/s, '$1blocked: null').replace('echo true', 'echo null') + rest;
    return project.write(`${folder}/${name}`, after) && after !== text;
  });
  expect(damaged).not.toEqual([]);
  expect([statusOf(), kindsOf(project)]).toEqual([2, []]);
});

test("kept bytecode is never damaged, nor another text's", () => {
  const project = bindProject({ brain: 'codex', settings: { roles: ['guard'] } });
  const folder = 'node_modules/.cache/rhachet-hooks';
  const refusal = (): string =>
    callHook(project, { brain: 'codex', ...shellCall('git reset --hard') }).stderr;
  expect(refusal()).toMatch(/^Refused/);
  const kept = readdirSync(project.path(folder)).filter((name) => /^code-.*judgeShell/.test(name));
  expect(kept).toHaveLength(1);

  // past the source that it is kept for, in the bytecode itself
  const file = `${folder}/${kept[0]}`;
  const at = statSync(project.path('.rhachet-hooks/judgeShell')).size + 4096;
  project.write(file, readFileSync(project.path(file)).fill(0, at, at + 4096));
  expect(refusal()).toMatch(/^Refused/);

  // V8 alone would take a source of the same length for the same
  project.write(
    '.rhachet-hooks/judgeShell',
    project.read('.rhachet-hooks/judgeShell').replaceAll('Refused', 'REFUSED'),
  );
  expect(refusal()).toMatch(/^REFUSED/);
});
