import { AGENT_EVENTS, type AgentEvent, declarationAt } from '../../src/domain/events';
import { adapterOf } from '../harness/callHook';
import { bindProject, firedIn, probe } from '../harness/probe';
import { readSupportTable, seenIn } from '../harness/supportTable';
import type { AgentStep } from './harness/AgentScript';
import { type Client, clientOf } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const task = { description: 'look', prompt: 'Look around.' };
const general = { ...task, subagent_type: 'general-purpose', run_in_background: false };
const DELEGATIONS: Partial<Record<Client, AgentStep>> = {
  claudecode: { tool: 'Agent', args: general },
  opencode: { tool: 'task', args: { ...task, subagent_type: 'general' } },
  opencode2: { tool: 'subagent', args: { ...task, agent: 'general' } },
  kilo: { tool: 'task', args: { ...task, subagent_type: 'general' } },
  codebuddy: { tool: 'Agent', args: general },
  gemini: { tool: 'invoke_agent', args: { agent_name: 'generalist', prompt: task.prompt } },
  copilot: { tool: 'task', args: { ...task, agent_type: 'general-purpose', name: 'look', mode: 'sync' } },
  qwen: { tool: 'agent', args: general },
  cline: { tool: 'spawn_agent', args: { systemPrompt: 'You look.', task: task.prompt } },
};

/** each in Claude Code's words, so that an event counts only if its payload is too */
const MATCHERS: Partial<Record<AgentEvent, string>> = {
  SessionStart: 'startup',
  PreToolUse: 'Bash',
  PostToolUse: 'Bash',
  PostToolUseFailure: 'Bash|Read',
  SessionEnd: 'other|prompt_input_exit',
};

/** other tests bring these about */
const ELSEWHERE: AgentEvent[] = ['PreCompact', 'PostCompact', 'PermissionRequest'];

const ANSWERS: Partial<Record<AgentEvent, string>> = {
  PostToolUseFailure: 'block try-again',
  SubagentStart: 'context be-brief',
  SubagentStop: 'block-once look-again',
};

inAgents(
  'it raises the events that the docs call seen, and a subagent repeats no boot or stop hook',
  {},
  (brain) => {
    const { events } = adapterOf(brain);
    const listed = AGENT_EVENTS.filter(
      (event) => readSupportTable()[brain]?.[event] && !ELSEWHERE.includes(event),
    );
    const onBrain: Record<string, object[]> = {};
    for (const event of listed) {
      const { event: key, filter } = declarationAt({ event, matcher: MATCHERS[event] ?? '*' });
      onBrain[key] = [...(onBrain[key] ?? []), probe(`${event} ${ANSWERS[event] ?? ''}`.trim(), filter)];
    }
    const project = bindProject({ brain, onBrain, files: { 'CLAUDE.md': 'Be kind.\n' } });
    const delegation = DELEGATIONS[clientOf(brain)];
    const steps: AgentStep[] = [
      { do: 'shell', command: 'echo hi' },
      { do: 'shell', command: 'echo oops; exit 3' },
      { do: 'read', path: 'absent' },
      ...(delegation
        ? [delegation, { do: 'shell' as const, command: 'echo inside' }, { say: 'Looked.' }]
        : []),
    ];
    const { seenByModel } = playAgent({ brain, project, script: { steps } });

    const isRaised = (event: AgentEvent): boolean => firedIn(project, event).length > 0;
    // these notify of a permission request, and Codex's subagents have a test of their own
    const later = {
      opencode: /Notification/,
      kilo: /Notification/,
      copilot: /Notification/,
      codex: /Subagent/,
    }[brain as string];
    const here = listed.filter((event) => !later?.test(event));
    expect(here.filter(isRaised)).toEqual(here.filter((event) => seenIn(event).includes(brain)));
    expect(['SessionStart', 'Stop'].map((name) => firedIn(project, name).length)).toEqual([1, 1]);

    if (isRaised('PostToolUseFailure')) {
      expect(firedIn(project, 'PostToolUseFailure')).toMatchObject([
        { payload: { tool_name: 'Bash', error: expect.stringMatching(/exit code:? 3/i) } },
        // Codex reads with a command
        { payload: { tool_name: brain === 'codex' ? 'Bash' : 'Read', error: expect.any(String) } },
      ]);
      expect(JSON.stringify(firedIn(project, 'PostToolUse'))).not.toContain('oops');
      expect(seenByModel).toContain('TRY-AGAIN');
    }
    if (delegation)
      expect(firedIn(project, 'PreToolUse').at(-1)?.payload.tool_input.command).toBe('echo inside');
    if (!isRaised('SubagentStop')) return;
    // Cline's subagents have no type
    if (brain !== 'cline')
      expect(firedIn(project, 'SubagentStart')).toMatchObject([
        { payload: { agent_type: expect.stringMatching(/^general/) } },
      ]);
    if (events.SubagentStart?.context) expect(seenByModel).toContain('BE-BRIEF');
    if (events.SubagentStop?.blocks) expect(seenByModel).toContain('LOOK-AGAIN');
  },
);
