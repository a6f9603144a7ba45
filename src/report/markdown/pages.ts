import { formatLocation } from '../../domain/errors';
import type { CheckedPlan, Repairable } from '../../domain/Plan';
import type { Review } from '../../domain/Review';
import type { Update } from '../../domain/RoleCopy';
import type { TestReport } from '../../domain/TestReport';
import { renderRepairTable } from '../repairs';
import { listFailures } from '../terminal/renderTests';
import { describeScope, describeTally } from '../wording';
import { asCode, asProse } from './escape';
import { renderReviewMarkdown } from './renderReview';
import { renderUpdate } from './renderUpdate';
import {
  fitLines,
  renderBroken,
  renderDiff,
  renderFindings,
  renderGenerated,
  renderMechanical,
  renderNotices,
  renderPackages,
} from './sections';

// GitHub refuses a body of more than 65,536 characters, and drops a summary of more than 1 MiB.
export const BODY_ROOM = 64_000;
export const SUMMARY_ROOM = 340_000;

interface Run {
  plan: CheckedPlan;
  /** The project's folder, from the top of the repository. */
  folder: string;
  fixCommand: string;
  repairs?: Repairable[];
  review?: Review;
  update?: Update;
}

export interface Failure {
  message: string;
  fix?: string;
}

const join = (sections: string[]): string => `${sections.filter(Boolean).join('\n\n')}\n`;

/** The diff takes the room that the rest leaves. */
const endWithDiff = (sections: string[], plan: CheckedPlan, room: number): string => {
  const above = join([...sections, renderNotices(plan, room / 10), renderGenerated(plan, room / 10)]);
  return join([above.trimEnd(), renderDiff(plan, room - above.length)]);
};

/** Puts the review first, and gives it all the room that the rest leaves, which is at least half. */
export const withReview = (
  { review, folder }: Pick<Run, 'review' | 'folder'>,
  room: number,
  renderRest: (room: number) => string,
): string => {
  if (!review) return renderRest(room);
  const rest = renderRest(room / 2);
  return `${renderReviewMarkdown({ review, folder, limit: room - rest.length - 1 })}\n${rest}`;
};

/** Says what the fix does to the configs. `earlier` has each role package's last version. */
export const renderFix = ({
  run,
  earlier,
  room,
}: {
  run: Run;
  earlier?: Map<string, string>;
  room: number;
}): string => {
  const { plan, folder, repairs = [] } = run;
  const where = folder === '.' ? '' : ` in ${asCode(folder)}`;
  const aims = [
    plan.findings.length > 0 &&
      `brings the agents' hook configs${where} in line with what their roles declare`,
    repairs.length > 0 && `repairs hooks${where} that do not run as they should`,
  ];
  const sections = [
    `This ${aims.filter(Boolean).join(', and ')}. **Hooks run on every teammate's machine, so read the commands before you merge.**`,
    renderPackages({ plan, earlier }, room / 10),
    renderMechanical(plan),
    renderRepairTable(repairs, room * 0.2),
  ];
  const notices = plan.notices.filter(({ repair }) => !repair || repairs.length === 0);
  return endWithDiff(sections, { ...plan, notices }, room);
};

/** The body of the Action's own pull request. */
export const renderProposal = ({ run, earlier }: { run: Run; earlier?: Map<string, string> }): string =>
  withReview(run, BODY_ROOM, (room) =>
    run.update
      ? join(['### Updates', ...renderUpdate(run.update, room * 0.8)])
      : `${run.review ? '### The fix\n\n' : ''}${renderFix({ run, earlier, room: room - 20 })}`,
  );

const renderFailure = ({ message, fix }: Failure): string[] => [
  `**Failed:** ${asProse(message)}`,
  fix ? `**To fix it:** ${asProse(fix)}` : '',
];

export const renderError = (failure: Failure): string =>
  join(['### The hooks could not be checked', ...renderFailure(failure)]);

/** Where hooks are broken, their table has the counts in its heading. */
const renderHeadline = (plan: CheckedPlan): string => {
  const counts = plan.broken.length > 0 ? '' : describeTally(plan.tally);
  if (plan.findings.length > 0) return `### The hooks have drifted${counts && `, and ${counts}`}`;
  if (plan.broken.length > 0) return '';
  const scope = asProse(describeScope(plan));
  const hasRoles = plan.roles.length > 0;
  if (plan.tally.suspect > 0) return `### ${hasRoles ? 'In sync, but ' : ''}${counts}\n\nChecked ${scope}.`;
  return `### ${hasRoles ? 'The hooks are in sync' : 'No hook is broken'}\n\n${scope}${counts && `; ${counts}`}.`;
};

/** Says what was found, what was done, and what is left to do. */
export const renderStatus = (input: {
  run: Run;
  outcome: { failure?: Failure; note?: string; pullRequest?: { url: string } };
  room: number;
}): string => {
  const { run, room } = input;
  const { plan } = run;
  const { failure, note, pullRequest } = input.outcome;
  const sections = [
    renderBroken(plan, room / 5),
    renderHeadline(plan),
    note ? `${asProse(note)}${pullRequest ? ` See ${pullRequest.url}` : ''}` : '',
    ...(failure ? renderFailure(failure) : []),
    failure && !run.update ? `To fix the drift yourself, run ${asCode(run.fixCommand)} and commit.` : '',
    renderFindings(plan, room / 2),
  ];
  return endWithDiff(sections, plan, room);
};

export const renderTests = ({ counts, cases }: TestReport): string => {
  const total = Object.entries(counts).flatMap(([word, count]) => (count > 0 ? `${count} ${word}` : []));
  const failures = cases.flatMap((each) =>
    listFailures(each).map(
      (reason) => `- ${asCode(formatLocation(each))} ${asCode(each.name)}: ${asProse(reason)}`,
    ),
  );
  return `\n${join([`### Tests: ${total.join(', ')}`, fitLines(failures, { room: 5_000, noun: 'failure' })])}`;
};
