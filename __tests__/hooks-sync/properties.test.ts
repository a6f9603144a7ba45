import fc from 'fast-check';
import { registry } from '../../src/adapters/registry';
import type { DeclaredCommand, DeclaredRole } from '../../src/domain/DeclaredRole';
import type { Plan } from '../../src/domain/Plan';
import { planSync } from '../../src/hooks-sync/planSync';
import { readProject } from '../../src/project/readProject';
import { parseRole } from '../../src/roles/parseRole';
import { type Json, PRODUCT, SETTINGS } from '../harness/TestProject';

type Files = Record<string, string>;

const RUNS = { seed: 20270102, numRuns: 400 };
const AUTHORS = ['repo=a/role=one', 'repo=a/role=two', 'repo=gone/role=old'];
const command = fc.constantFrom('./a', './b', 'say "é\\"', '$& \n');
const what = fc.constantFrom('*', 'Bash', 'Write|Edit');

const declaration = (filter: fc.Arbitrary<unknown>) =>
  fc.array(
    fc.record({
      command,
      timeout: fc.constantFrom('PT5S', 'PT0.5S'),
      filter: fc.option(filter, { nil: undefined }),
    }),
    { maxLength: 3 },
  );
const roles = fc
  .array(
    fc.record({
      onBoot: declaration(fc.record({ what: fc.constantFrom('PreCompact', 'PostCompact') })),
      onTool: declaration(fc.record({ what, when: fc.constantFrom('before', 'after') })),
      onStop: declaration(fc.constant(undefined)),
    }),
    { maxLength: 2 },
  )
  .map((list) =>
    list.map(
      (onBrain, index): DeclaredRole => ({
        ...parseRole({ slug: 'role', hooks: { onBrain } }),
        author: AUTHORS[index] as string,
        source: { kind: 'file', path: 'role.json' },
        loadedFrom: [],
      }),
    ),
  );

const entry = fc.oneof(
  fc.record({
    type: fc.constant('command'),
    command,
    timeout: fc.constantFrom(5, 9),
    author: fc.constantFrom(...AUTHORS),
  }),
  fc.record({ type: fc.constant('command'), command: fc.constantFrom('theirs 1', 'theirs 2') }),
  fc.record({ type: fc.constant('command'), command, author: fc.constant('theirs') }),
  fc.constant({ type: 'prompt', prompt: 'theirs' }),
);
const groups = fc.array(
  fc.record(
    {
      matcher: fc.oneof(what, fc.constantFrom('', 'compact', 'PostCompact')),
      hooks: fc.array(entry, { maxLength: 3 }),
    },
    { requiredKeys: ['hooks'] },
  ),
  { maxLength: 3 },
);
const settings = fc.record(
  {
    before: fc.jsonValue({ maxDepth: 2 }),
    hooks: fc.dictionary(
      fc.constantFrom(
        'SessionStart',
        'PreToolUse',
        'PostToolUse',
        'PostCompact',
        'Stop',
        'Notification',
        'Unheard',
      ),
      groups,
    ),
    after: fc.string(),
  },
  { requiredKeys: [] },
);
const text = fc
  .tuple(
    settings,
    fc.constantFrom('', '  ', '\t', '    '),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\uFEFF'),
  )
  .map(([value, indent, eol, bom]) => bom + JSON.stringify(value, null, indent).replaceAll('\n', eol));

// The planner finds the runtime beside its own bundle.
Object.assign(globalThis, { __dirname: `${PRODUCT}/dist` });

const planOf = async (files: Files, declared: DeclaredRole[], brains: string[]): Promise<Plan> => {
  const list = async (folder: string) =>
    Object.keys(files).flatMap((path) =>
      path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : [],
    );
  const project = await readProject({
    snapshot: { root: '/', read: async (path) => files[path] ?? null, list },
    options: { brains },
    isSyncedOnly: true,
  });
  return planSync({ ...project, roles: declared, frozen: [], hasRuntime: true });
};

const apply = (files: Files, { changes }: Plan): Files => {
  const all = { ...files, ...Object.fromEntries(changes.map(({ path, after }) => [path, after])) };
  return Object.fromEntries(Object.entries(all).filter((file): file is [string, string] => file[1] !== null));
};

const parse = (json = '{}'): Json => JSON.parse(json.replace('\uFEFF', ''));
const entriesOf = (json?: string): Json[] =>
  Object.entries<Json>(parse(json).hooks ?? {}).flatMap(([event, list]) =>
    list.flatMap(({ matcher, hooks }: Json) => hooks.map((hook: Json) => ({ event, matcher, ...hook }))),
  );
const isTheirs = ({ author, event }: Json): boolean => !AUTHORS.includes(author) || event === 'Unheard';

test('after a sync, a check is clean and a second sync changes nothing, in every agent', async () => {
  const brains = fc.subarray(
    registry.list().map(({ id }) => id),
    { minLength: 1 },
  );
  await fc.assert(
    fc.asyncProperty(text, roles, roles, brains, async (start, first, second, ids) => {
      let files: Files = { [SETTINGS]: start };
      for (const declared of [first, second]) {
        const plan = await planOf(files, declared, ids);
        expect(plan.changes.length > 0).toBe(plan.findings.length > 0);
        files = apply(files, plan);
        expect(await planOf(files, declared, ids)).toMatchObject({ findings: [], changes: [] });
      }
    }),
    RUNS,
  );
});

test("a sync leaves exactly the declared hooks, and touches nothing of anyone else's", async () => {
  await fc.assert(
    fc.asyncProperty(text, roles, async (before, declared) => {
      const after = apply(
        { [SETTINGS]: before },
        await planOf({ [SETTINGS]: before }, declared, ['claudecode']),
      )[SETTINGS] as string;
      const ours = entriesOf(after).filter((hook) => !isTheirs(hook));
      const wanted = declared.flatMap(({ author, hooks }) =>
        (hooks as DeclaredCommand[]).map((hook) => [author, hook.command, hook.timeout]),
      );
      expect(ours.map((hook) => [hook.author, hook.command, hook.timeout]).sort()).toEqual(wanted.sort());
      expect(entriesOf(after).filter(isTheirs)).toEqual(entriesOf(before).filter(isTheirs));
      expect({ ...parse(after), hooks: 0, env: 0 }).toEqual({ ...parse(before), hooks: 0, env: 0 });
      // the bytes before `hooks`, and the style of the whole
      expect(after.startsWith(before.slice(0, Math.max(before.indexOf('"hooks"') - 8, 1)))).toBe(true);
      if (before.includes('\r\n')) expect(after).not.toMatch(/[^\r]\n/);
    }),
    RUNS,
  );
});
