import { createPlugin } from '../../src/adapters/pi/plugin';
import type { Verdict } from '../../src/domain/AgentCall';
import { adapterOf } from '../harness/callHook';
import { declare, kindsOf, projectWith } from '../harness/claudeSettings';
import type { TestProject } from '../harness/TestProject';

const projectFor = (...brains: string[]): TestProject =>
  projectWith({ onTool: [declare('./guard', 'Bash')] }).configure({ brains });

test.each([
  ['pi', '.pi/settings.json', 'extensions', '../.rhachet-hooks/run-pi'],
  ['kilo', 'kilo.jsonc', 'plugin', './.rhachet-hooks/run-kilo'],
  ['opencode', 'opencode.json', 'plugins', './.rhachet-hooks'],
])("%s's plugin joins the list in %s, which uninstall gives back", (brain, file, key, plugin) => {
  const text = `{\r\n\t"${key}": ["./theirs"]\r\n}`;
  const project = projectFor(brain).write(file, text).sync().commitAll();
  expect(project.readJson(file)).toEqual({ [key]: ['./theirs', plugin] });
  expect(kindsOf(project)).toEqual([]);
  expect(project.cli('uninstall').status).toBe(0);
  expect([project.read(file), project.has('.rhachet-hooks')]).toEqual([text, false]);
});

test("a formatter's edit of OpenCode's index is no drift, and any other is", () => {
  const index = '.rhachet-hooks/index.cjs';
  const project = projectFor('opencode').sync();
  const text = project.read(index);
  expect(kindsOf(project.write(index, text.replaceAll('"', "'").replace(';', '')))).toEqual([]);
  expect(kindsOf(project.write(index, text.replace('./run', './other')))).toEqual(['changed']);
});

test("CodeBuddy's settings may have comments and trailing commas", () => {
  const [file, text] = ['.codebuddy/settings.json', '{\n  // mine\n  "model": "a",\n}\n'];
  const project = projectFor('codebuddy').write(file, text).sync();
  expect(project.read(file)).toContain('codebuddy PreToolUse');
  expect(project.cli('check').status).toBe(0);
  expect(project.installRoles('acme', { mechanic: {} }).sync().read(file)).toBe(text);
});

test("CodeBuddy's prompt for a stop hook's reason reaches no hook", () => {
  const callsFor = (prompt: string): unknown[] =>
    adapterOf('codebuddy').decode({ event: 'UserPromptSubmit', raw: { prompt }, cwd: '/repo' });
  expect(callsFor('Stop hook feedback:\n[node run]: run the tests')).toEqual([]);
  expect(callsFor('Stop hook feedback: what is that?')).toHaveLength(1);
});

// a stand-in for pi, as its dialog needs a terminal
test.each([
  [true, undefined],
  [false, { block: true, reason: 'The user said no to this call: sure?' }],
])("pi's dialog shows the command as it will run, and the answer %s decides", async (answer, expected) => {
  const verdict: Verdict = {
    block: null,
    context: null,
    warning: null,
    ask: 'sure?',
    input: { command: 'new' },
  };
  const handlers = new Map<string, (event: never, context: never) => unknown>();
  createPlugin(async () => verdict)({
    on: (name, handler) => handlers.set(name, handler),
    sendMessage: () => {},
  });
  const shown: string[] = [];
  const context = {
    hasUI: true,
    ui: { confirm: async (_title: string, message: string) => shown.push(message) > 0 && answer },
    sessionManager: { getSessionId: () => 's', getSessionFile: () => undefined },
  };
  const call = { toolName: 'bash', toolCallId: '1', input: { command: 'old' } };
  expect(await handlers.get('tool_call')?.(call as never, context as never)).toEqual(expected);
  expect(shown).toEqual(['new\n\nsure?']);
});

test.each([
  [{ '/': true }, true],
  [{ '/': true, '/repo': false }, false],
  [{}, false],
])("pi's nearest decision on trust counts: %j", (decisions, isTrusted) => {
  const read = (path: string): Record<string, unknown> => (path.endsWith('trust.json') ? decisions : {});
  expect(
    adapterOf('pi').readTrust?.({
      version: null,
      sha256: String,
      root: '/repo/app',
      mainRoot: '/repo/app',
      read,
    }) === null,
  ).toBe(isTrusted);
});
