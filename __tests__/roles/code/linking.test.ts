import { type Json, PRODUCT, TestProject } from '../../harness/TestProject';

const giving = (expression: string): string => `export default { settings: { cwd: String(${expression}) } };`;
const STOPS = `import { stops } from './b.mjs'; ${giving('stops')}`;
const STARS = "export * from './c.mjs'; export * from './d.mjs';";

/** each is valid input for Node itself, which is the judge; the entry is a.mjs, and null stands for an error */
const GRAPHS: [name: string, value: string | null, files: Record<string, string>][] = [
  ['a renamed export', null, { 'a.mjs': STOPS, 'b.mjs': 'export const endings = 1;' }],
  [
    'an unused import of a renamed export',
    null,
    { 'a.mjs': `import { x } from './b.mjs'; ${giving('1')}`, 'b.mjs': 'export {};' },
  ],
  [
    'a missing default',
    null,
    { 'a.mjs': `import x from './b.mjs'; ${giving('x')}`, 'b.mjs': 'export const x = 1;' },
  ],
  [
    'the default of a blank file',
    null,
    { 'a.mjs': `import x from './b.mjs'; ${giving('x')}`, 'b.mjs': '\n' },
  ],
  [
    'a default through export *',
    null,
    {
      'a.mjs': `import x from './b.mjs'; ${giving('x')}`,
      'b.mjs': "export * from './c.mjs';",
      'c.mjs': 'export default 1;',
    },
  ],
  [
    'a re-export of a missing name',
    null,
    { 'a.mjs': STOPS, 'b.mjs': "export { stops } from './c.mjs';", 'c.mjs': 'export {};' },
  ],
  [
    'the export of an undeclared name',
    null,
    { 'a.mjs': `import './b.mjs'; ${giving('1')}`, 'b.mjs': 'export { x };' },
  ],
  [
    'a name exported twice',
    null,
    { 'a.mjs': STOPS, 'b.mjs': 'export const stops = 1; const x = 2; export { x as stops };' },
  ],
  [
    'a name that is imported and declared',
    null,
    { 'a.mjs': `${STOPS} var stops;`, 'b.mjs': 'export const stops = 1;' },
  ],
  ['a top-level return', null, { 'a.mjs': STOPS, 'b.mjs': 'return; export var stops = 1;' }],
  [
    'module.exports beside export',
    null,
    { 'a.mjs': STOPS, 'b.mjs': 'export let stops; module.exports = { stops: 1 };' },
  ],
  [
    'a name from two stars',
    null,
    {
      'a.mjs': STOPS,
      'b.mjs': STARS,
      'c.mjs': 'export const stops = 1;',
      'd.mjs': 'export const stops = 2;',
    },
  ],
  [
    'one binding from two stars',
    '1',
    {
      'a.mjs': STOPS,
      'b.mjs': STARS,
      'c.mjs': 'export const stops = 1, x = 1;',
      'd.mjs': "export { stops } from './c.mjs'; export const x = 2;",
    },
  ],
  [
    'a cycle of stars',
    '1',
    {
      'a.mjs': STOPS,
      'b.mjs': STARS,
      'c.mjs': "export * from './b.mjs';",
      'd.mjs': 'export const stops = 1;',
    },
  ],
  [
    'a cycle that reads too early',
    null,
    {
      'a.mjs': `${STOPS} export const x = 1;`,
      'b.mjs': "import { x } from './a.mjs'; export const stops = x;",
    },
  ],
  [
    'a cycle that calls a hoisted function',
    '1',
    {
      'a.mjs': `${STOPS} export function x() { return 1; }`,
      'b.mjs': "import { x } from './a.mjs'; export const stops = x();",
    },
  ],
  [
    'an index that is read too early',
    null,
    {
      'a.mjs': STOPS,
      'b.mjs': STARS,
      'c.mjs': "import * as b from './b.mjs'; export const stops = b.x;",
      'd.mjs': 'export const x = 1;',
    },
  ],
  [
    'an index that is read in time',
    '/1',
    {
      'a.mjs': STOPS.replace('(stops)', '(stops())'),
      'b.mjs': `${STARS} export * from 'node:path';`,
      'c.mjs': "import { x, sep } from './b.mjs'; export const stops = () => sep + x;",
      'd.mjs': 'export const x = await 1;',
    },
  ],
  [
    'a name that CommonJS lacks',
    null,
    { 'a.mjs': STOPS.replace('.mjs', '.cjs'), 'b.cjs': 'exports.endings = 1;' },
  ],
  [
    'a name that CommonJS only inherits',
    null,
    { 'a.mjs': `import { filter } from './b.cjs'; ${giving('filter')}`, 'b.cjs': 'module.exports = [];' },
  ],
  [
    'a name that JSON lacks',
    null,
    { 'a.mjs': `import { x } from './b.json' with { type: 'json' }; ${giving('x')}`, 'b.json': '{}' },
  ],
  ['a name that a built-in module lacks', null, { 'a.mjs': `import { x } from 'node:fs'; ${giving('x')}` }],
  [
    'a default that a package lacks',
    null,
    {
      'a.mjs': `import x from 'dep'; ${giving('x.y')}`,
      'node_modules/dep/package.json': '{"type":"module","main":"index.js"}',
      'node_modules/dep/index.js': 'export const y = 1;',
    },
  ],
  [
    'require of a module that awaits',
    null,
    {
      'a.mjs': `import x from './b.cjs'; ${giving('x')}`,
      'b.cjs': "module.exports = require('./c.mjs').x;",
      'c.mjs': 'export let x; x = await 1;',
    },
  ],
  [
    'a second require of what threw',
    null,
    {
      'a.mjs': `import x from './b.cjs'; ${giving('x')}`,
      'b.cjs': "try { require('./c.cjs'); } catch {} module.exports = require('./c.cjs').x;",
      'c.cjs': 'throw new Error(); exports.x = 1;',
    },
  ],
];

let outcomes: Json;

beforeAll(() => {
  const project = new TestProject();
  for (const [index, [, , files]] of GRAPHS.entries())
    for (const [file, text] of Object.entries(files)) project.write(`${index}/${file}`, text);
  project.write(
    'probe.cjs',
    `const valueOf = (config) => config.then(({ settings }) => settings.cwd, () => null);
    (async () => {
      const files = Array.from({ length: ${GRAPHS.length} }, (_, index) => './' + index + '/a.mjs');
      const outcomes = [];
      for (const file of files)
        outcomes.push({ ours: await valueOf(require(${JSON.stringify(PRODUCT)}).loadConfig(file)) });
      // Node 20 reports an error in imported CommonJS a second time
      process.on('unhandledRejection', () => {});
      for (const [index, file] of files.entries())
        outcomes[index].node = await valueOf(import(file).then((namespace) => namespace.default));
      console.log(JSON.stringify(outcomes));
    })();`,
  );
  const probe = project.run(process.execPath, ['probe.cjs']);
  expect(probe).toMatchObject({ status: 0 });
  outcomes = JSON.parse(probe.stdout);
});

test.each(GRAPHS.map(([name, value], index) => [name, value, index] as const))(
  'with %s, both Node and our loader give %p',
  (_name, value, index) => expect(outcomes[index]).toEqual({ ours: value, node: value }),
);
