import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { defineAgent } from '../../src/adapters/defineAgent';
import { registry } from '../../src/adapters/registry';
import { commandEntry, runtimeTable } from '../../src/adapters/shared/runtimeTable';
import { defineWire } from '../../src/adapters/wire/defineWire';
import { shellTool, tool } from '../../src/adapters/wire/tools';
import { momentOf } from '../../src/domain/Agent';
import { eventsOf, nativeNamesOf } from '../../src/domain/AgentWire';
import { EVENTS } from '../../src/domain/events';
import { adapterOf } from '../harness/callHook';
import { bindProject } from '../harness/probe';

test.each(registry.list())("$id's table of events agrees with itself", (agent) => {
  const { events } = agent;
  const names = [...nativeNamesOf(agent), ...Object.keys(agent.otherEvents)];
  expect(names).toEqual([...new Set(names)]);
  const faults = eventsOf(agent).filter((event) => {
    const { name, through, blocks, context, late } = events[event] ?? {};
    const hasEntry = name || (through && events[through]?.name);
    const isCarried = !late || (!context && late.via.every((next) => events[next]?.context));
    return !hasEntry || !isCarried || (blocks && !EVENTS[event].blocks);
  });
  expect(faults).toEqual([]);
});

test("an event's other names lead to the same moment", () => {
  const names = ['Stop', 'agentStop', 'errorOccurred', 'constructor'];
  expect(names.map((name) => momentOf(adapterOf('copilot'), name))).toEqual(['Stop', 'Stop', null, null]);
});

test('what sync and check need of a new agent follows from its description', () => {
  const acme = defineAgent({
    wire: defineWire({
      id: 'acme',
      name: 'Acme',
      events: { PreToolUse: { name: 'beforeTool', blocks: true }, SessionEnd: {} },
      answers: [],
      compaction: false,
      tools: { run: shellTool(), Read: tool('Read') },
    }),
    describe: () => ({
      aliases: [],
      program: 'acme',
      versionTried: null,
      trust: 'none',
      files: [
        { path: '~/.acme/settings.json' },
        { path: '.acme/settings.json' },
        { path: '.acme/hooks/*.json', isHome: true },
        { path: '.acme/local.json', isPersonal: true },
      ],
      otherTools: ['list'],
      config: runtimeTable({ entryOf: commandEntry }),
    }),
  });
  expect(nativeNamesOf(acme)).toEqual(['beforeTool', 'SessionEnd']);
  expect([acme.matcherTools, acme.toolFor]).toEqual([['run', 'Read', 'list'], { Bash: 'run' }]);
  expect([acme.configFile, acme.config.files, acme.config.folders]).toEqual([
    '.acme/hooks/rhachet-hooks.json',
    ['.acme/hooks/rhachet-hooks.json', '.acme/settings.json'],
    [{ path: '.acme/hooks' }],
  ]);
});

test('the committed runtime holds the wire of each agent, and nothing else of its description', () => {
  const project = bindProject({ brain: 'gemini', settings: { roles: ['guard'] } });
  const code = gunzipSync(readFileSync(project.path('.rhachet-hooks/archive.lock'))).toString();
  expect(code).toContain('BeforeAgent');
  expect(registry.list().filter(({ trust }) => code.includes(trust))).toEqual([]);
  expect(code).not.toMatch(/trustedFolders|trusted_hash|timeoutSec/);
});
