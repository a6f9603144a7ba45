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
import { dangerOfGit } from './git';
import { dangerOfQuery } from './queries';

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
    dangerByRules(run)
  );
};

/** .what = Gives the refusal of the traced command, or the question for the user, if it calls for one. */
export const judgeDanger = ({ trace, allow }: { trace: Trace; allow: AllowList }): HookResult | undefined => {
  const isAllowed = allowedRunsOf(allow, trace);
  const dangers = [
    { danger: trace.hasForkBomb ? FORK_BOMB : undefined, run: undefined },
    ...trace.changes.map((change) => ({ danger: dangerOfChange(change, trace), run: change.run })),
    ...trace.runs.map((run) => ({ danger: dangerOfRun(run, trace), run })),
  ].flatMap(({ danger, run }) => (danger && !isAllowed(run) ? [danger] : []));
  // A yes to a question must not let through what is refused.
  const danger = dangers.find(({ asks }) => !asks) ?? dangers[0];
  if (!danger) return undefined;
  const { does, instead, asks } = danger;
  return asks
    ? {
        blocked: true,
        ask: true,
        reason: `This command ${does}. The safer way: ${instead}. The setting guard.allowCommands allows it for good.`,
      }
    : {
        blocked: true,
        // It is short, since Claude Code shows about 180 characters.
        reason: `Refused: this command ${does}. ${instead}. Only the user may run it, or allow it in guard.allowCommands.`,
      };
};
