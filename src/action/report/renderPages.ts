import { describeScope } from '../../report/renderStatus';
import { asCode, asProse } from '../../support/markdown';
import type { ActionRun, EarlierVersions, Outcome } from '../ActionRun';
import {
  renderBroken,
  renderDiff,
  renderFindings,
  renderGenerated,
  renderHookChanges,
  renderNotices,
  renderPackages,
} from './sections';

// GitHub refuses a body of more than 65,536 characters, and drops a summary of more than 1 MiB
export const BODY_ROOM = 64_000;
export const SUMMARY_ROOM = 340_000;

const join = (sections: string[]): string => `${sections.filter(Boolean).join('\n\n')}\n`;

/** the diff takes the room that the rest leaves */
const endWithDiff = ({
  run,
  sections,
  room,
}: {
  run: ActionRun;
  sections: string[];
  room: number;
}): string => {
  const { plan } = run;
  const above = join([
    ...sections,
    renderNotices({ plan, room: room / 10 }),
    renderGenerated({ plan, room: room / 10 }),
  ]);
  return join([above.trimEnd(), renderDiff({ plan, room: room - above.length })]);
};

/** what the fix will make every teammate's agent run */
export const renderReview = ({ run, earlier }: { run: ActionRun; earlier?: EarlierVersions }): string => {
  const { plan, folder } = run;
  const where = folder === '.' ? '' : ` in ${asCode(folder)}`;
  const sections = [
    `This brings the agents' hook configs${where} in line with what their roles declare. **Hooks run on every teammate's machine, so read the commands before you merge.**`,
    renderPackages({ plan, earlier, room: BODY_ROOM / 10 }),
    ...renderHookChanges({ plan, room: BODY_ROOM * 0.6 }),
  ];
  return endWithDiff({ run, sections, room: BODY_ROOM });
};

export const renderFailure = ({ message, fix }: NonNullable<Outcome['failure']>): string[] => [
  `**Failed:** ${asProse(message)}`,
  fix ? `**To fix it:** ${asProse(fix)}` : '',
];

/** what was found, what was done, and what is left to do */
export const renderStatus = ({
  run,
  outcome,
  room,
}: {
  run: ActionRun;
  outcome: Outcome;
  room: number;
}): string => {
  const { plan } = run;
  const { failure, note, pullRequest } = outcome;
  const hasDrift = plan.findings.length > 0;
  const sound = `### ${plan.roles.length > 0 ? 'The hooks are in sync' : 'No hook is broken'}\n\n${asProse(describeScope(plan))}.`;
  const sections = [
    renderBroken({ plan, room: room / 5 }),
    hasDrift ? '### The hooks have drifted' : plan.broken.length === 0 ? sound : '',
    note ? `${asProse(note)}${pullRequest ? ` See ${pullRequest.url}` : ''}` : '',
    ...(failure
      ? [...renderFailure(failure), `To fix the drift yourself, run ${asCode(run.fixCommand)} and commit.`]
      : []),
    renderFindings({ plan, room: room / 2 }),
  ];
  return endWithDiff({ run, sections, room });
};
