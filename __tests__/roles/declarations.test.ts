import { AGENT_EVENTS, declarationAt, EVENTS, eventsRaising, slotOf } from '../../src/domain/events';
import { type HookEventType, PHASE_OF_EVENT } from '../../src/domain/HookEvent';
import { parseRole } from '../../src/roles/parseRole';
import { kindsOf, MECHANIC, placesOf, syncedProject } from '../harness/claudeSettings';
import { SETTINGS } from '../harness/TestProject';

const parse = (onBrain: object) => parseRole({ slug: 'team', hooks: { onBrain } });

describe('the table of events', () => {
  test.each(AGENT_EVENTS)('a hook at %s can be declared, and comes back to the same place', (event) => {
    const { matchedOn, values = ['Bash'] } = EVENTS[event];
    for (const matcher of ['*', ...(matchedOn ? [...values, values.join('|')] : [])]) {
      const { event: key, filter } = declarationAt({ event, matcher });
      const { hooks, warnings } = parse({ [key]: [{ command: 'x', filter }] });
      expect(warnings).toEqual([]);
      expect(hooks.map((hook) => 'command' in hook && slotOf(hook))).toEqual([{ event, matcher }]);
    }
  });

  test('every handler event is raised somewhere', () => {
    const types = Object.keys(PHASE_OF_EVENT) as HookEventType[];
    expect(types.filter((type) => eventsRaising(type).length === 0)).toEqual([]);
  });
});

describe('given a role with the fields of Claude Code', () => {
  test('then each stands in its entry, and no timeout is invented', () => {
    const fields = { if: 'Bash(git *)', async: true, once: true, shell: 'bash', statusMessage: 'Checking' };
    const project = syncedProject({
      onPermissionRequest: [{ command: 'true', ...fields, except: ['codex'] }],
      onBoot: [
        { command: 'echo', args: ['a'], filter: { what: 'startup|resume' } },
        { command: 'echo', args: ['b'], filter: { what: 'startup|resume' } },
      ],
      onStop: [{ command: 'echo elsewhere', except: ['claude'] }],
      onPostCompact: [{ command: 'echo compacted', filter: { what: 'auto' } }],
    });
    expect(project.readJson(SETTINGS).hooks.PermissionRequest[0].hooks).toEqual([
      { type: 'command', command: 'true', author: MECHANIC, ...fields },
    ]);
    expect(placesOf(project).sort()).toEqual([
      'PermissionRequest * true',
      'PostCompact auto echo compacted',
      'SessionStart startup|resume echo',
      'SessionStart startup|resume echo',
    ]);
    project.editJson(SETTINGS, ({ hooks }) => hooks.SessionStart[0].hooks.reverse());
    expect(kindsOf(project)).toEqual([]);
  });

  test.each([
    [{ onTool: [{ command: 'x', async: 'yes' }] }, 'onTool[0].async must be true or false'],
    [{ onTool: [{ command: 'x', args: 'a b' }] }, 'onTool[0].args must be a list'],
    [{ onTool: [{ command: 'x', shell: 'zsh' }] }, 'onTool[0].shell must be "bash" or "powershell"'],
    [{ onBoot: [{ command: 'x', filter: { what: 'start' } }] }, 'or a matcher on the source'],
    [{ onSubagentStop: [{ command: 'x', filter: { what: '(' } }] }, 'must be names or a valid regex'],
  ])('then %j is refused', (onBrain, message) => {
    expect(parse(onBrain).invalid?.message).toContain(message);
  });

  test.each([
    [{ onPreToolUse: [{ command: 'x' }] }, 'did you mean "onTool"'],
    [{ onStop: [{ command: 'x', if: 'Bash(git *)' }] }, 'never fires'],
    [{ onSessionEnd: [{ command: 'x', filter: { what: 'exit' } }] }, 'matches no reason'],
  ])('then %j gets a warning', (onBrain, message) => {
    expect(parse(onBrain).warnings).toEqual([expect.stringContaining(message)]);
  });
});
