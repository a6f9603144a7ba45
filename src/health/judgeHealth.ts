import { claudeCode } from '../adapters/registry';
import { nativeNameOf } from '../domain/AgentWire';
import { describeSlot } from '../domain/events';
import type { Health, Repairable, Tally } from '../domain/Plan';
import { isCertain, notice, type Problem, type Repair } from '../domain/Problem';
import { withoutOpening } from '../domain/pluginCommand';
import { copyFolderOf, listBoundCopies } from '../domain/RoleCopy';
import type { Settings } from '../domain/Settings';
import type { FactsCache } from '../project/factsCache';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { isInstalledLater } from '../project/readScripts';
import { jobOf, runsIn } from '../project/sameJob';
import { noticeEditedCopies } from '../roles/copies/changeCopy';
import { ownCommand } from '../support/launcher';
import { countOf } from '../support/text';
import { matchesWildcard } from '../support/wildcard';
import { type Examination, examineHooks } from './examineHooks';
import { findUndeclared } from './findUndeclared';

export { examineHooks };

const MOST_NAMED = 3;
const MOST_CHARACTERS = 120;

/** The reader must see what a hook runs before handing it to more agents. */
const describeCommands = (hooks: Hook[]): string => {
  const named = hooks.slice(0, MOST_NAMED).map((hook) => {
    const command = [hook.name, ...[hook.fields.args ?? []].flat()].join(' ');
    const cut = command.length > MOST_CHARACTERS ? `${command.slice(0, MOST_CHARACTERS)}…` : command;
    return `\`${cut}\` at ${describeSlot(hook)}`;
  });
  const rest = hooks.length - named.length;
  return `${named.join(', ')}${rest > 0 ? ` and ${rest} more, which \`${ownCommand()} list\` shows` : ''}`;
};

/** Names each bound agent that lacks some of Claude Code's hand-written hooks. */
const noticeUnshared = ({ hooks, bound }: Examination): Problem[] => {
  const claudes = hooks.filter(
    ({ agent, origin, command, author, scope }) =>
      !scope && agent.id === claudeCode.id && origin === 'hand-written' && command && !author,
  );
  if (claudes.length === 0) return [];
  return bound.flatMap((agent): Problem[] => {
    const done = new Set(hooks.filter((hook) => runsIn(hook, agent, bound)).map(jobOf));
    const lacking = claudes.filter(
      (hook) => nativeNameOf(agent, hook.event as never) !== undefined && !done.has(jobOf(hook)),
    );
    const [first] = lacking;
    if (!first) return [];
    const message = `${agent.name} lacks ${countOf(lacking.length, 'hand-written hook')} of Claude Code: ${describeCommands(lacking)}. \`${ownCommand()} import\` moves such hooks into a role, which every bound agent runs, so first read what it would spread.`;
    return [notice('hooks-unshared', message, { file: first.file, line: first.line() })];
  });
};

/** The next install or `update` would undo a repair of someone else's file. */
const isBorrowed = (repair: Repair): boolean =>
  'path' in repair && (isInstalledLater(repair.path) || copyFolderOf(repair.path) !== null);

/** A team can mend these causes in its own repository. For any other, it would have to edit the hook. */
const OF_CHECKOUT = /^script-(missing|ignored|not-executable)$/;

const FIX_OF_COPY =
  'tell its author, since `update` stops at an edited copy, and meanwhile list its command under "allowBroken" or "disable"';

const placeAt = (hook: Hook, issues: Problem[]): Problem[] => {
  const place = {
    file: hook.file,
    line: hook.line(),
    author: hook.author,
    event: describeSlot(hook),
    command: withoutOpening(hook.name),
  };
  const isCopied = copyFolderOf(hook.file) !== null;
  return Array.from(
    new Map(issues.map((each) => [each.message, each])).values(),
    ({ repair, ...problem }) => ({
      ...problem,
      ...place,
      ...(isCopied && problem.fix && !OF_CHECKOUT.test(problem.code) && { fix: FIX_OF_COPY }),
      ...(repair && !isBorrowed(repair) && { repair }),
    }),
  );
};

/** What may be wrong with a hook can wait until the hook runs at all. */
const worstOf = (problems: Problem[]): Problem[] =>
  problems.some(isCertain) ? problems.filter(isCertain) : problems;

const repairsOf = (problems: Problem[], isStopped: boolean): Repairable[] => {
  const staysBroken = isStopped || problems.some((problem) => isCertain(problem) && !problem.repair);
  return problems.flatMap(({ repair, ...problem }) => (repair ? { ...problem, repair, staysBroken } : []));
};

const tallyOf = (examination: Examination, isAccepted: (name: string) => boolean): Tally => {
  const { hooks, issuesOf } = examination;
  const faults = examination.configIssues.filter(({ file }) => !isAccepted(file));
  const failing = hooks.filter((hook) => issuesOf(hook).length > 0);
  const hitBy = (isOfKind: (problem: Problem) => boolean): Set<Hook | string> =>
    new Set([
      ...failing.filter((hook) => !isAccepted(hook.name) && issuesOf(hook).some(isOfKind)),
      ...faults
        .filter(isOfKind)
        .flatMap(({ stops, file }): (Hook | string)[] => (stops?.length ? stops : [file])),
    ]);
  const broken = hitBy(isCertain);
  const hit = hitBy(({ kind }) => kind === 'broken' || kind === 'suspect');
  // A file of code picks its own events.
  const notJudged = hooks.filter((hook) => !hit.has(hook) && hook.name === hook.file);
  return {
    broken: broken.size,
    suspect: hit.size - broken.size,
    notJudged: examination.unjudged.reduce((sum, each) => sum + each.hooks, notJudged.length),
    isLowerBound: [...broken].some((each) => typeof each === 'string'),
  };
};

/** What an examination means for a report. `allowBroken` matches a hook's command, or the path of a whole file. */
export const toHealth = (examination: Examination, { allowBroken = [], strict }: Settings): Health => {
  const undeclared = strict ? findUndeclared(examination) : [];
  const { issuesOf } = examination;
  const isAccepted = (name: string): boolean =>
    allowBroken.some((pattern) =>
      [name, withoutOpening(name)].some((text) => matchesWildcard(pattern, text)),
    );
  const faults = examination.configIssues.filter(({ file }) => !isAccepted(file));
  const stopped = new Set(faults.filter(isCertain).flatMap(({ stops }) => stops ?? []));
  const failing = examination.hooks
    .filter((hook) => issuesOf(hook).length > 0 && !isAccepted(hook.name))
    .map((hook) => ({ hook, own: placeAt(hook, issuesOf(hook)) }));
  const problems: Problem[] = [
    ...faults.map(({ agent, stops, ...problem }) => problem),
    ...failing.flatMap(({ own }) => worstOf(own)),
  ];
  const handWritten = examination.hooks.filter(({ origin }) => origin === 'hand-written').length;
  const suspects = problems.filter((problem) => !isCertain(problem));
  return {
    broken: [...undeclared, ...problems.filter(isCertain)],
    notices: [...suspects, ...(strict ? [] : noticeUnshared(examination))],
    handWritten,
    unjudged: examination.unjudged,
    tally: {
      ...tallyOf(examination, isAccepted),
      ...(undeclared.length > 0 && { undeclared: undeclared.length }),
    },
    repairs: failing.flatMap(({ hook, own }) => repairsOf(own, stopped.has(hook))),
  };
};

/** An edited copy is found with the health, and cached with it, because that takes a read of each copied file. */
export const judgeExamined = async (project: Project, examination: Examination): Promise<Health> => {
  const health = toHealth(examination, project.settings);
  const copies = listBoundCopies(project.roles);
  const edited = copies.length > 0 ? await noticeEditedCopies(project.snapshot, copies) : [];
  return { ...health, notices: [...health.notices, ...edited] };
};

export const judgeHealth = async (project: Project, cache?: FactsCache): Promise<Health> =>
  judgeExamined(project, await examineHooks(project, cache));
