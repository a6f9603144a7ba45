import { RUNTIME_AUTHOR } from '../domain/author';
import { type DriftKind, MESSAGE_OF_DRIFT, type Problem } from '../domain/Problem';
import { groupBy } from '../domain/values';

const MOST_UNFOLDED = 3;

/** one line of a report: a finding, or many of one kind */
export interface FindingLine {
  kind: Problem['kind'];
  message: string;
  findings: [Problem, ...Problem[]];
}

/** one role's findings, or with a null author those about a file as a whole */
export interface FindingGroup {
  author: string | null;
  lines: FindingLine[];
}

const KINDS = Object.keys(MESSAGE_OF_DRIFT) as DriftKind[];

/** many with the same problem are one line, and so are the rest where they are many */
const foldKind = (kind: DriftKind, findings: Problem[], mostUnfolded: number): FindingLine[] => {
  const alike = [...groupBy(findings, ({ message }) => message).values()];
  const rest = alike.filter(({ length }) => length <= mostUnfolded).flat();
  const folds = alike
    .filter(({ length }) => length > mostUnfolded)
    .concat(rest.length > mostUnfolded ? [rest] : rest.map((finding) => [finding]));
  return (folds as FindingLine['findings'][]).map((fold) => ({
    kind,
    message: fold.every(({ message }) => message === fold[0].message)
      ? fold[0].message
      : MESSAGE_OF_DRIFT[kind],
    findings: fold,
  }));
};

/** by role, and within a role the most harmful kind first */
export const foldFindings = (findings: Problem[], mostUnfolded = MOST_UNFOLDED): FindingGroup[] =>
  [...groupBy(findings, ({ author }) => author)]
    .sort(([a], [b]) => ((a ?? '\uffff') < (b ?? '\uffff') ? -1 : 1))
    .map(([author, own]) => {
      const byKind = groupBy(own, ({ kind }) => kind);
      return { author, lines: KINDS.flatMap((kind) => foldKind(kind, byKind.get(kind) ?? [], mostUnfolded)) };
    });

/** what tells a finding's hook from others; the entries that call the runtime differ only in their event */
export const subjectOf = ({ author, event, command }: Problem): string | null =>
  author === RUNTIME_AUTHOR ? event : command;
