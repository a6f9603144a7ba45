import { RUNTIME_AUTHOR } from '../../domain/author';
import { describeSource } from '../../domain/DeclaredRole';
import { groupBy } from '../../domain/groupBy';
import type { Plan } from '../../domain/Plan';
import type { FileChange } from '../../domain/Snapshot';
import { asPrintable } from '../../domain/text/asPrintable';
import { countOf } from '../../domain/text/countOf';
import { foldFindings } from '../../hooks-sync/report/foldFindings';
import { describeChange } from '../../hooks-sync/report/renderReport';

const MOST_ROLES = 5;

export const describeLocalChange = (change: FileChange): string =>
  `rhachet-hooks: ${describeChange(change)}, which is not in git\n`;

/** a few lines: what was wrong, by role, and the files that were staged */
export const describeFix = (plan: Plan): string => {
  const groups = foldFindings(plan.findings).filter(({ author }) => author && author !== RUNTIME_AUTHOR);
  const roles = groups.slice(0, MOST_ROLES).map(({ author, lines }) => {
    const source = plan.roles.find((role) => role.author === author)?.source;
    const kinds = [
      ...groupBy(
        lines.flatMap(({ findings }) => findings),
        ({ kind }) => kind,
      ),
    ];
    const counts = kinds.map(([kind, findings]) => `${findings.length} ${kind}`).join(', ');
    return asPrintable(`${author}${source ? ` (${describeSource(source)})` : ''}: ${counts}`);
  });
  const more = groups.length > MOST_ROLES ? [`and ${countOf(groups.length - MOST_ROLES, 'more role')}`] : [];
  const details = [...roles, ...more, ...plan.changes.map(describeChange)].map((line) => `  ${line}\n`);
  return `rhachet-hooks: fixed ${countOf(plan.findings.length, 'finding')} in this commit\n${details.join('')}`;
};
