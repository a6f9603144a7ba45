import type { AgentCall } from '../../domain/BrainWire';
import { timeoutOf } from '../../domain/DeclaredRole';
import type { Firing, HookOutcome } from '../Firing';
import type { MatchedCommand } from '../runHooks';
import { readAnswer } from './readAnswer';
import { endRunningCommands, spawnCommand } from './spawnCommand';

// a patch of hundreds of files must not start thousands of processes at once
const CALLS_AT_ONCE = 8;

const SIGNAL_NUMBERS = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15 };

/** runs each call's commands in parallel, at the project root, and gives their outcomes in their declared order */
export const runCommands = async (input: {
  firing: Firing;
  jobs: { call: AgentCall; commands: MatchedCommand[] }[];
}): Promise<HookOutcome[]> => {
  const { root, adapter, raw, ownsProcess } = input.firing;
  const env = { ...process.env, CLAUDE_PROJECT_DIR: root, RHACHET_HOOKS_BRAIN: adapter.id };
  // serialized once, as each file of a patch gets the whole of it
  const rawJson = Buffer.from(`,"raw":${JSON.stringify(raw)}}}\n`);

  const runCall = ({ call, commands }: (typeof input.jobs)[number]): Promise<HookOutcome>[] => {
    const { rhachet_hooks: _theirs, ...payload } = call.payload;
    const opening = JSON.stringify({
      ...payload,
      rhachet_hooks: { brain: adapter.id, deleted: call.facts.deleted },
    });
    const stdin = [Buffer.from(opening.slice(0, -2)), rawJson];
    return commands.map(async (hook) => {
      const { author, command } = hook;
      const startedAt = Date.now();
      const ended = await spawnCommand({ command, seconds: timeoutOf(hook), stdin, cwd: root, env });
      const answer = readAnswer({
        ended,
        event: call.payload.hook_event_name,
        label: `the hook \`${command}\` of ${author}`,
      });
      return {
        author,
        name: command,
        call,
        ...answer,
        output: ended.stdout + ended.stderr,
        milliseconds: Date.now() - startedAt,
      };
    });
  };

  if (!process.listeners('exit').includes(endRunningCommands)) process.on('exit', endRunningCommands);
  if (ownsProcess)
    for (const [signal, number] of Object.entries(SIGNAL_NUMBERS))
      process.once(signal, () => process.exit(128 + number));

  const jobs = input.jobs.filter(({ commands }) => commands.length > 0);
  const outcomes: HookOutcome[] = [];
  for (let start = 0; start < jobs.length; start += CALLS_AT_ONCE)
    outcomes.push(...(await Promise.all(jobs.slice(start, start + CALLS_AT_ONCE).flatMap(runCall))));
  return outcomes;
};
