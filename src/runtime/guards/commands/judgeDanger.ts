import type { AllowList } from '../allowList';
import { inlineCodeOf } from '../shell/embeddedCommandsOf';
import type { Run, Trace } from '../shell/Trace';
import { allowedRunsOf } from './allowedRunsOf';
import type { Danger } from './Danger';
import { dangerOfChange } from './dangerOfChange';
import { dangerOfDiskTool } from './dangerOfDiskTool';
import { dangerOfGit } from './dangerOfGit';
import { dangerOfPermissions } from './dangerOfPermissions';
import { dangerOfQuery } from './dangerOfQuery';

const FORK_BOMB: Danger = {
  does: 'starts processes without end, which freezes the machine',
  instead: 'Start a fixed number of jobs, and wait for them',
};
const INLINE_FORK_BOMB =
  /\bfork(?:\(\))? while\b|\b(?:while ?\(?(?:True|true|1)\)?|loop)[\s:{]{1,20}(?:os\.|pcntl_)?fork\b/;

const dangerOfRun = (run: Run, trace: Trace): Danger | undefined => {
  if (run.args.includes('--help')) return undefined;
  if (INLINE_FORK_BOMB.test(inlineCodeOf(run))) return FORK_BOMB;
  return (
    dangerOfGit(run, trace) ??
    dangerOfDiskTool(run) ??
    dangerOfPermissions(run, trace) ??
    dangerOfQuery(run, trace)
  );
};

const findDanger = (trace: Trace, isAllowed: (run: Run) => boolean): Danger | undefined => {
  if (trace.hasForkBomb) return FORK_BOMB;
  for (const change of trace.changes) {
    const danger = dangerOfChange(change, trace);
    if (danger && !(change.run && isAllowed(change.run))) return danger;
  }
  for (const run of trace.runs) {
    const danger = dangerOfRun(run, trace);
    if (danger && !isAllowed(run)) return danger;
  }
  return undefined;
};

/** .what = why the traced command must not run, if it must not */
export const judgeDanger = ({ trace, allow }: { trace: Trace; allow: AllowList }): string | undefined => {
  if (allow.includes(trace.command.trim())) return undefined;
  const danger = findDanger(trace, allowedRunsOf(allow, trace));
  return (
    danger &&
    `Refused: this command ${danger.does}. ${danger.instead}. If it is really needed, ask the user to run it, or to allow it in the setting guard.allowCommands.`
  );
};
