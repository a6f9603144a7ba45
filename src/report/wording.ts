import { RUNTIME_AUTHOR } from '../domain/author';
import { formatLocation } from '../domain/errors';
import type { Health, Plan, Tally } from '../domain/Plan';
import { isCertain, type Problem } from '../domain/Problem';
import type { FileChange } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { asPrintable, countOf } from '../support/text';

/** A plan, whose health may not have been judged. */
export type ReportedPlan = Plan & Partial<Health>;

/** Names where some problems are, as in `.claude/settings.json:12, 19, 26, …`. */
export const describePlaces = (problems: Problem[]): string =>
  Array.from(
    groupBy(problems, ({ file }) => file),
    ([file, own]) => {
      const lines = [...new Set(own.flatMap(({ line }) => line ?? []))].sort((a, b) => a - b);
      return lines.length === 0
        ? file
        : `${file}:${lines.slice(0, 3).join(', ')}${lines.length > 3 ? ', …' : ''}`;
    },
  ).join('; ');

/** Names a finding's hook. The entries that call the runtime differ only in their event. */
export const subjectOf = ({ author, event, command }: Problem): string | null =>
  author === RUNTIME_AUTHOR ? event : command;

/** A notice is one line, which ends with its fix. */
export const wordNotice = ({ message, fix }: Problem): string =>
  fix ? `${message}. To fix it: ${fix}.` : message;

export const describeNotice = (notice: Problem): string =>
  notice.file ? `${formatLocation(notice)}: ${wordNotice(notice)}` : wordNotice(notice);

/** Gives the counts that are not zero, as in `2 hooks cannot run, 1 is in doubt and 3 are not judged`. */
export const describeTally = ({
  broken = 0,
  suspect = 0,
  notJudged = 0,
  undeclared = 0,
  isLowerBound,
}: Partial<Tally>): string => {
  const verb = (count: number): string => (count === 1 ? 'is' : 'are');
  const counts: [number, string][] = [
    [undeclared, `${verb(undeclared)} declared by no role`],
    [broken, 'cannot run'],
    [suspect, `${verb(suspect)} in doubt`],
    [notJudged, `${verb(notJudged)} not judged`],
  ];
  const parts = counts
    .filter(([count]) => count > 0)
    .map(([count, state], at) => `${at === 0 ? countOf(count, 'hook') : count} ${state}`);
  const last = parts.pop() ?? '';
  return `${isLowerBound ? 'at least ' : ''}${parts.length > 0 ? `${parts.join(', ')} and ` : ''}${last}`;
};

/** A list of problems that has no tally, as the commit hook's, is counted by itself. */
export const describeBroken = ({ broken: all = [], tally }: Partial<Health>): string => {
  const broken = all.filter(isCertain);
  return describeTally(
    tally ?? {
      undeclared: all.length - broken.length,
      broken: new Set(broken.map((each) => `${formatLocation(each)} ${each.command}`)).size,
      isLowerBound: broken.some(({ command }) => command === null),
    },
  );
};

/** Says how a team accepts the hooks that fail its check. */
export const describeRemedy = ({ broken = [] }: Partial<Health>): string =>
  broken.some(isCertain)
    ? 'To accept a broken hook, list its command under the setting "allowBroken".'
    : 'Under "strict", only a role can add a hook.';

/** Says what was checked, as in `29 hooks of 7 roles, in claudecode`. */
export const describeScope = ({ roles, brains, handWritten = 0, published = 0 }: ReportedPlan): string => {
  const hooks = roles.reduce((sum, role) => sum + role.hooks, 0);
  const ofRoles = `${countOf(hooks, 'hook')} of ${countOf(roles.length, 'role')}, in ${brains.join(', ')}`;
  const others = [
    ...(handWritten > 0 ? [countOf(handWritten, 'hand-written hook')] : []),
    ...(published > 0 ? [`${countOf(published, 'hook')} that this repository publishes`] : []),
  ];
  return (roles.length === 0 && others.length > 0 ? others : [ofRoles, ...others]).join('; ');
};

export const describeChange = ({ path, before, after }: FileChange): string =>
  `${before === null ? 'created' : after === null ? 'removed' : 'updated'} ${asPrintable(path)}`;
