import type { HookResult } from '../../../domain/HookDefinition';
import { inlineCodeOf } from '../../../shell/interpreters';
import { readArgs } from '../../../shell/readArgs';
import type { ProgramCall, Trace } from '../../../shell/Trace';
import type { AllowList } from '../allowList';
import { FAMILIES } from '../programs/families';
import { dangerByRules } from '../programs/rules';
import { allowedRunsOf } from './allowCommands';
import type { Danger } from './Danger';
import { dangerOfDiskTool } from './disks';
import { dangerOfChange, dangerOfPermissions } from './files';
import { canGitTell, dangerOfGit } from './git';
import { dangerOfKill } from './processes';
import { dangerOfQuery } from './queries';
import { dangerOfRequest } from './requests';
import { listShownSecrets } from './shownSecrets';

const FORK_BOMB: Danger = {
  does: 'starts processes without end, which freezes the machine',
  instead: 'Start a fixed number of jobs',
};
const INLINE_FORK_BOMB =
  /\bfork(?:\(\))? while\b|\b(?:while ?\(?(?:True|true|1)\)?|loop)[\s:{]{1,20}(?:os\.|pcntl_)?fork\b/;

const REPLACES_CRONTAB: Danger = {
  does: "replaces all of the user's cron jobs",
  instead: 'Pipe in the output of `crontab -l` too',
  asks: true,
};

const dangerOfCrontab = ({ name, args, isRemote }: ProgramCall, { runs }: Trace): Danger | undefined =>
  name === 'crontab' &&
  !isRemote &&
  readArgs(args, 'u').operands.length > 0 &&
  !runs.some((run) => run.name === name && run.args.includes('-l'))
    ? REPLACES_CRONTAB
    : undefined;

// A hook that runs out of time is passed over, so a slow answer from git counts as a no.
const TIME_FOR_GIT = 2500;

const dangerOfRun = (run: ProgramCall, trace: Trace): Danger | undefined => {
  if (run.args.includes('--help')) return undefined;
  if (INLINE_FORK_BOMB.test(inlineCodeOf(run))) return FORK_BOMB;
  return (
    dangerOfGit(run, trace) ??
    dangerOfDiskTool(run) ??
    dangerOfPermissions(run, trace) ??
    dangerOfQuery(run, trace) ??
    dangerOfCrontab(run, trace) ??
    dangerOfRequest(run) ??
    // A container holds none of the user's other processes.
    (run.isRemote && !run.isOnServer ? undefined : dangerOfKill(run, trace)) ??
    dangerByRules(run, FAMILIES)
  );
};

interface Input {
  trace: Trace;
  allow: AllowList;
}

const listDangers = (
  { trace, allow }: Input,
  more: { danger?: Danger; run?: ProgramCall }[] = [],
): { danger: Danger; run?: ProgramCall }[] => {
  const isAllowed = allowedRunsOf(allow, trace);
  return [
    { danger: trace.hasForkBomb ? FORK_BOMB : undefined, run: undefined },
    ...trace.changes.map((change) => ({ danger: dangerOfChange(change, trace), run: change.run })),
    ...trace.runs.map((run) => ({ danger: dangerOfRun(run, trace), run })),
    ...more,
  ].flatMap(({ danger, run }) => (danger && !isAllowed(run) ? [{ danger, run }] : []));
};

const verdictOn = (found: { danger: Danger }[]): HookResult | undefined => {
  // A yes to a question must not let through what is refused.
  const { danger } = found.find(({ danger }) => !danger.asks) ?? found[0] ?? {};
  if (!danger) return undefined;
  const { does, instead, asks, rule = does } = danger;
  // A reason is short, since Claude Code shows about 180 characters.
  return asks
    ? { blocked: true, ask: true, rule, reason: `This command ${does}. The safer way: ${instead}.` }
    : { blocked: true, rule, reason: `Refused: this command ${does}. ${instead}.` };
};

/** .what = Gives the refusal of the traced command, or the question for the user, whatever the repository holds. */
export const judgeDanger = (input: Input): HookResult | undefined => verdictOn(listDangers(input));

/** .what = Does the same for a command that is about to run, where git and the environment have a say. */
export const judgeDangerNow = async (input: Input): Promise<HookResult | undefined> => {
  const found = listDangers(input, await listShownSecrets(input.trace));
  const deadline = Date.now() + TIME_FOR_GIT;
  const left: typeof found = [];
  for (const each of found) {
    const { danger, run } = each;
    const mayPass =
      run && canGitTell(danger) && Date.now() < deadline && left.every((other) => other.danger.asks);
    if (
      !mayPass ||
      !(await (await import('./losesNothing')).losesNothing({ run, trace: input.trace, deadline }))
    )
      left.push(each);
  }
  return verdictOn(left);
};
