import type { HookResult } from '../../../domain/HookDefinition';
import { inlineCodeOf } from '../../../shell/interpreters';
import { readArgs } from '../../../shell/readArgs';
import type { ProgramCall, Trace } from '../../../shell/Trace';
import type { AllowList } from '../allowList';
import { FAMILIES } from '../programs/families';
import { readRules } from '../programs/rules';
import { allowedRunsOf } from './allowCommands';
import type { Danger } from './Danger';
import { dangerOfDiskTool } from './disks';
import { dangerOfChange, dangerOfPermissions } from './files';
import { canGitTell, dangerOfGit } from './git';
import { dangerOfKill } from './processes';
import { dangerOfQuery } from './queries';
import { dangerOfRequest } from './requests';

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

// A hook that runs out of time is passed over, so git is asked only a few questions.
const MAX_QUESTIONS_TO_GIT = 20;

const dangerByRules = readRules(FAMILIES);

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
    dangerOfKill(run) ??
    dangerByRules(run)
  );
};

/** .what = Gives the refusal of the traced command, or the question for the user, if it calls for one. */
export const judgeDanger = async ({
  trace,
  allow,
}: {
  trace: Trace;
  allow: AllowList;
}): Promise<HookResult | undefined> => {
  const isAllowed = allowedRunsOf(allow, trace);
  const found = [
    { danger: trace.hasForkBomb ? FORK_BOMB : undefined, run: undefined },
    ...trace.changes.map((change) => ({ danger: dangerOfChange(change, trace), run: change.run })),
    ...trace.runs.map((run) => ({ danger: dangerOfRun(run, trace), run })),
  ].flatMap(({ danger, run }) => (danger && !isAllowed(run) ? [{ danger, run }] : []));

  // A yes to a question must not let through what is refused, so the refusals come first.
  const refusals = found.filter(({ danger }) => !danger.asks);
  for (const { danger, run } of refusals) {
    const mayPass = run && canGitTell(danger) && refusals.length <= MAX_QUESTIONS_TO_GIT;
    if (mayPass && (await (await import('./losesNothing')).losesNothing(run, trace))) continue;
    // The reason is short, since Claude Code shows about 180 characters.
    return {
      blocked: true,
      rule: danger.does,
      reason: `Refused: this command ${danger.does}. ${danger.instead}.`,
    };
  }
  const question = found.find(({ danger }) => danger.asks)?.danger;
  if (!question) return undefined;
  const { does, instead, rule = does } = question;
  return { blocked: true, ask: true, rule, reason: `This command ${does}. The safer way: ${instead}.` };
};
