import { registry } from '../../src/adapters/registry';
import { AGENT_EVENTS } from '../../src/domain/events';
import pins from '../clients/harness/pins.json' with { type: 'json' };
import { readSupportTable } from '../support/supportTable';

test("the docs' support table agrees with the adapters, and with the versions that the client tests install", () => {
  const rows = readSupportTable();
  expect(rows.map((row) => row.Brain)).toEqual(registry.list().map(({ id }) => id));
  for (const [index, { id, versionTried, capabilities }] of registry.list().entries()) {
    const row = rows[index] ?? {};
    expect(row['Version tried']).toBe(versionTried ?? 'not tried');
    expect(versionTried).toBe(pins[id as keyof typeof pins]?.version ?? null);
    expect(AGENT_EVENTS.filter((event) => row[event] !== '–').sort()).toEqual(
      [...capabilities.supportedEvents].sort(),
    );
    expect(AGENT_EVENTS.filter((event) => row[event]?.endsWith('*')).sort()).toEqual(
      [...capabilities.blockableEvents].sort(),
    );
    expect(row['Boot after compaction'] !== '–').toBe(capabilities.compaction);
    if (!versionTried) expect(Object.values(row).join()).not.toContain('proven');
  }
});
