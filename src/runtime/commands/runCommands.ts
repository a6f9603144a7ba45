import { spawn } from 'node:child_process';
import type { AgentCall } from '../../domain/AgentCall';
import { type HookOption, runsInBackground, timeoutOf, variantOf } from '../../domain/DeclaredRole';
import { withoutOpening } from '../../domain/pluginCommand';
import { taskArguments } from '../../support/taskArguments';
import type { ContextNote } from '../context';
import type { Firing, HookOutcome } from '../Firing';
import { joinTexts } from '../mergeOutcomes';
import type { MatchedCommand } from '../runHooks';
import { addNote, isFirstTime, sessionFileOf, takeNotes } from '../sessionState';
import { readAnswer } from './readAnswer';
import { cleanUpAtExit, spawnCommand } from './spawnCommand';

// A patch of hundreds of files must not start thousands of processes at once.
const CALLS_AT_ONCE = 8;

/** The events at which Claude Code sets `CLAUDE_ENV_FILE`. */
const ENV_FILE_EVENTS = ['SessionStart', 'Setup', 'CwdChanged', 'FileChanged'];

/** One command on one call. It is plain data, so that a background process can take it over. */
interface Job {
  hook: MatchedCommand;
  call: AgentCall;
  root: string;
  brain: string;
}

const runJob = async (
  { hook, call, root, brain }: Job,
  stdin: (Buffer | string)[],
  start = spawnCommand,
): Promise<HookOutcome> => {
  const { author } = hook;
  const command = withoutOpening(hook.command);
  const startedAt = Date.now();
  const env: NodeJS.ProcessEnv = { ...process.env, CLAUDE_PROJECT_DIR: root, RHACHET_HOOKS_BRAIN: brain };
  // Only the agent can set its shell's variables, but a hook that appends to this file must not crash.
  if (ENV_FILE_EVENTS.includes(call.payload.hook_event_name)) env.CLAUDE_ENV_FILE ||= '/dev/null';
  const ended = await start({ ...hook, seconds: timeoutOf(hook), stdin, cwd: root, env });
  const label = `the hook \`${command}\` of ${author}`;
  const answer = readAnswer(ended, { payload: call.payload, label });
  // As in Claude Code, a hook in the background decides nothing, and only `asyncRewake` passes its objection on.
  const { context, message, failure, block } = answer;
  const heard = runsInBackground(hook)
    ? {
        failure,
        context: joinTexts([context, message, hook.asyncRewake ? block : null]) ?? undefined,
        ignored:
          block && !hook.asyncRewake
            ? `${label} refused, which has no effect from the background`
            : answer.ignored,
      }
    : answer;
  return {
    author,
    name: command,
    args: hook.args,
    isCommand: true,
    call,
    ...heard,
    onFailure: runsInBackground(hook) ? 'continue' : hook.onFailure,
    output: ended.stdout + ended.stderr,
    milliseconds: Date.now() - startedAt,
  };
};

type BackgroundJob = Job & { stdin: string; contextFile: string };

/** Hands the job to a process that outlives this one. Gives false where it cannot, and the job then runs here. */
const startInBackground = (firing: Firing, job: Job, stdin: string): boolean => {
  const file = sessionFileOf(firing, job.call, `job-${process.pid}-${Math.random()}`);
  if (
    !addNote(file, {
      ...job,
      stdin,
      contextFile: sessionFileOf(firing, job.call, 'context'),
    } satisfies BackgroundJob)
  )
    return false;
  // In a plugin, `process.execPath` is the agent's own program.
  const node = firing.isInPlugin ? 'node' : process.execPath;
  const child = spawn(node, taskArguments('finishCommand', file), {
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  child.on('error', () => undefined).unref();
  return child.pid !== undefined;
};

/** The next event that takes context carries what the hook said. */
export const finishInBackground = async (file: string): Promise<void> => {
  for (const job of takeNotes<BackgroundJob>(file)) {
    const { context, failure } = await runJob(job, [job.stdin]);
    if (context || failure)
      addNote(job.contextFile, { context: context ?? `rhachet-hooks: ${failure}` } satisfies ContextNote);
  }
};

type Gate = (firing: Firing, job: Job) => boolean | Promise<boolean>;

/** For each option that can keep a matching hook from running, a test of whether it runs. They apply in this order. */
const GATES: Record<HookOption, Gate | null> = {
  // At an event with no tool, Claude Code never runs such a hook.
  if: async ({ root }, { hook, call: { payload } }) =>
    payload.tool_name !== undefined &&
    (await import('../../shell/matchRule')).passesIf(hook.if as string, {
      tool: payload.tool_name,
      input: payload.tool_input ?? {},
      root,
    }),
  once: (firing, { hook, call }) =>
    !firing.isLive ||
    isFirstTime(sessionFileOf(firing, call, 'once'), hook.event + hook.command + variantOf(hook)),
  // `matchCommands` has applied this one already.
  except: null,
  args: null,
  shell: null,
  async: null,
  asyncRewake: null,
  onFailure: null,
  statusMessage: null,
};

const runCall = (
  firing: Firing,
  call: AgentCall,
  commands: MatchedCommand[],
  rawJson: Buffer,
): Promise<HookOutcome[]>[] => {
  const brain = firing.agent.id;
  const { rhachet_hooks: _theirs, ...payload } = call.payload;
  const opening = JSON.stringify({ ...payload, rhachet_hooks: { brain, deleted: call.facts.deleted } });
  const stdin = [Buffer.from(opening.slice(0, -2)), rawJson];
  return commands.map(async (hook): Promise<HookOutcome[]> => {
    const job = { hook, call, root: firing.root, brain };
    for (const [option, gate] of Object.entries(GATES))
      if (gate && hook[option as HookOption] && !(await gate(firing, job))) return [];
    if (firing.isLive && runsInBackground(hook) && startInBackground(firing, job, stdin.join('')))
      return [{ author: hook.author, name: withoutOpening(hook.command), isCommand: true, call }];
    return [await runJob(job, stdin, firing.spawn)];
  });
};

/** Runs each call's commands in parallel, at the project root, and gives their outcomes in their declared order. */
export const runCommands = async (input: {
  firing: Firing;
  jobs: { call: AgentCall; commands: MatchedCommand[] }[];
}): Promise<HookOutcome[]> => {
  const { firing, jobs } = input;
  // The raw payload is serialized once, as each file of a patch gets the whole of it.
  const rawJson = Buffer.from(`,"raw":${JSON.stringify(firing.raw)}}}\n`);
  cleanUpAtExit({ takesSignals: !firing.isInPlugin });

  const outcomes: HookOutcome[][] = [];
  for (let start = 0; start < jobs.length; start += CALLS_AT_ONCE) {
    const batch = jobs.slice(start, start + CALLS_AT_ONCE);
    outcomes.push(
      ...(await Promise.all(batch.flatMap(({ call, commands }) => runCall(firing, call, commands, rawJson)))),
    );
  }
  return outcomes.flat();
};
