// Rewrites the generated parts of docs/reference.md, and fails if the hand-written parts omit a name that the
// code has. With --check it writes nothing, and also fails if the page is stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { parse } from 'yaml';
import { loadSource } from './loadSource.mjs';

const PAGE = 'docs/reference.md';

const source = loadSource(`
  export { registry } from './src/adapters/registry';
  export { AGENT_ROLES, RUN_TYPES, STEP_STATUSES } from './src/builtins/auditor/AgentRunContext';
  export { COMMAND_GROUPS, COMMAND_HELP } from './src/cli/commandHelp';
  export { HOOK_OPTIONS } from './src/domain/DeclaredRole';
  export { EVENTS } from './src/domain/events';
  export { PHASE_OF_EVENT } from './src/domain/HookEvent';
  export { MESSAGE_OF_DRIFT } from './src/domain/Problem';
  export { listBuiltinRoles } from './src/roles/builtinRoles';
  export { settingsSchema } from './src/roles/readSettings';
  export { testFileSchema } from './src/trial/testFileSchema';
`);

const read = (file) => readFileSync(file, 'utf8');
const code = (text) => (text ? `\`${text}\`` : '');
const codes = (names) => names.map(code).join(', ');
const row = (cells) =>
  `|${cells.map((cell) => ` ${cell.replaceAll('|', '\\|')} `.replace(/^ +$/, ' ')).join('|')}|`;
const table = (heads, rows) => [heads, heads.map(() => '---'), ...rows].map(row).join('\n');

/** Gives the values of the pairs that share a key, in the order in which the keys first come. */
const group = (pairs) => {
  const groups = new Map();
  for (const [key, value] of pairs) groups.set(key, [...(groups.get(key) ?? []), value]);
  return [...groups];
};

const commands = Object.values(source.COMMAND_GROUPS).flat();
const action = parse(read('action.yml'));

const flagsOf = (command) =>
  [...source.COMMAND_HELP[command].details.matchAll(/^ {2}(--\S+(?: [<[]\S+)?) +(.*)/gm)].map(
    ([, flag, meaning]) => [`${flag}\n${meaning}`, command],
  );

const describeEvent = ([name, { key, timeout }]) => {
  const notes = [key !== `on${name}` && code(name), timeout !== 600 && `${timeout} s`].filter(Boolean);
  return code(key) + (notes.length > 0 ? ` (${notes.join(', ')})` : '');
};

const PARTS = {
  commands: () =>
    table(
      ['Command', 'What it does'],
      commands.map((name) => [code(name), source.COMMAND_HELP[name].summary]),
    ),
  flags: () =>
    table(
      ['Flag', 'Commands', 'Meaning'],
      group(commands.flatMap(flagsOf)).map(([key, names]) => {
        const [flag, meaning] = key.split('\n');
        return [code(flag), names.length > commands.length / 2 ? 'most' : names.join(', '), meaning];
      }),
    ),
  agents: () =>
    `${source.registry
      .list()
      .map(({ id, aliases }) => code(id) + (aliases.length > 0 ? ` (${codes(aliases)})` : ''))
      .join(', ')}.`,
  handlers: () =>
    source
      .listBuiltinRoles({})
      .filter(({ hooks }) => hooks.length > 0)
      .map(({ slug, hooks }) => `- ${code(slug)}: ${codes(hooks.map(({ handler }) => handler))}`)
      .join('\n'),
  events: () =>
    table(
      ['`filter.what` matches', 'Lists'],
      group(Object.entries(source.EVENTS).map((event) => [event[1].matchedOn, describeEvent(event)])).map(
        ([key, lists]) => [code(key) || 'nothing', lists.join(', ')],
      ),
    ),
  inputs: () =>
    table(
      ['Input', 'Default', 'Meaning'],
      Object.entries(action.inputs).map(([name, input]) => [
        code(name),
        code(input.default),
        input.description,
      ]),
    ),
  outputs: () =>
    table(
      ['Output', 'Meaning'],
      Object.entries(action.outputs).map(([name, { description }]) => [code(name), description]),
    ),
  // A type leaves nothing to load, so its members are read from the source, up to those of `doctor`.
  codes: () =>
    `${codes(/type HealthCode =(.*?)Only `doctor`/s.exec(read('src/domain/Problem.ts'))[1].match(/(?<=\| ')[\w-]+/g))}.`,
  drift: () =>
    table(
      ['Drift', 'What goes wrong'],
      Object.entries(source.MESSAGE_OF_DRIFT).map(([kind, message]) => [code(kind), message]),
    ),
};

/** Lists the keys that a validator allows, at any depth. */
const keysOf = (schema) => [
  ...Object.keys(schema.entries ?? {}),
  ...[
    schema.wrapped,
    schema.item,
    schema.value,
    ...(schema.options ?? []),
    ...Object.values(schema.entries ?? {}),
  ]
    .filter((inner) => typeof inner === 'object')
    .flatMap(keysOf),
];

const names = [
  ...keysOf(source.settingsSchema()),
  ...keysOf(source.testFileSchema()),
  ...source.HOOK_OPTIONS,
  ...Object.keys(source.PHASE_OF_EVENT),
  ...source.RUN_TYPES,
  ...source.AGENT_ROLES,
  ...source.STEP_STATUSES,
  ...globSync('src/**/*.ts').flatMap((file) => read(file).match(/RHACHET_HOOKS_[A-Z_]+/g) ?? []),
];

const before = read(PAGE);
const after = before.replace(
  /(<!-- npm run docs: (\w+) -->\n).*?(<!-- end -->)/gs,
  (_all, opening, name, closing) => `${opening}\n${PARTS[name]()}\n\n${closing}`,
);
const mentioned = new Set(after.match(/`[^`\n]+`/g).flatMap((span) => span.match(/[\w$:]+/g) ?? []));
const faults = [...new Set(names)].filter((name) => !mentioned.has(name)).map((name) => `describe ${name}`);

if (!process.argv.includes('--check')) writeFileSync(PAGE, after);
else if (after !== before) faults.push('run `npm run docs`');
for (const fault of faults) console.error(`${PAGE} is out of date: ${fault}`);
process.exitCode = faults.length > 0 ? 1 : 0;
