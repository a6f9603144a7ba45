import { registry } from '../../src/adapters/registry';
import { AGENT_EVENTS } from '../../src/domain/events';
import pins from '../clients/harness/pins.json' with { type: 'json' };
import { readSupportTable } from '../harness/supportTable';

const table = readSupportTable();
const adapters = registry.list();
const SHARED_EVENTS = AGENT_EVENTS.filter((event) =>
  adapters.some(({ id, events }) => id !== 'claudecode' && event in events),
);

test("the docs' support table has a column for each brain", () => {
  expect(Object.keys(table)).toEqual(adapters.map(({ id }) => id));
});

test.each(adapters)('its column for $id agrees with the adapter, and with the pinned client', (adapter) => {
  const { id, versionTried, answers, events, compaction } = adapter;
  const cellOf = (has: boolean, blocks = false): unknown =>
    has ? expect.stringMatching(`^(${versionTried ? 'seen|docs' : 'docs'})${blocks ? '\\*' : ''}$`) : '–';
  expect(versionTried).toBe(pins[id as keyof typeof pins]?.version ?? null);
  expect(table[id]).toEqual({
    'Version tried': versionTried ?? '–',
    ...Object.fromEntries(
      SHARED_EVENTS.map((event) => [event, cellOf(event in events, events[event]?.blocks)]),
    ),
    'Boot after compaction': cellOf(compaction),
    'Answer: rewrite': cellOf(answers.includes('rewrite')),
    'Answer: ask': cellOf(answers.includes('ask')),
    'Answer: allow': cellOf(answers.includes('allow')),
    'Refusal after a stray line': expect.stringMatching(/^(seen|docs|–)$/),
    'Closed without node': expect.stringMatching(/^(seen|docs|–)$/),
  });
});
