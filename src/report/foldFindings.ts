import { RUNTIME_AUTHOR } from '../domain/author';
import { type Finding, type FindingKind, PROBLEM_OF_KIND } from '../domain/Plan';
import { groupBy } from '../domain/values';

const MOST_UNFOLDED = 3;

/** one line of a report: a finding, or many of one kind */
export interface FindingLine {
  kind: FindingKind;
  problem: string;
  findings: [Finding, ...Finding[]];
}

/** one role's findings, or with a null author those about a file as a whole */
export interface FindingGroup {
  author: string | null;
  lines: FindingLine[];
}

const KINDS = Object.keys(PROBLEM_OF_KIND) as FindingKind[];

/** many with the same problem are one line, and so are the rest where they are many */
const foldKind = (kind: FindingKind, findings: Finding[], mostUnfolded: number): FindingLine[] => {
  const alike = [...groupBy(findings, ({ problem }) => problem).values()];
  const rest = alike.filter(({ length }) => length <= mostUnfolded).flat();
  const folds = alike
    .filter(({ length }) => length > mostUnfolded)
    .concat(rest.length > mostUnfolded ? [rest] : rest.map((finding) => [finding]));
  return (folds as FindingLine['findings'][]).map((fold) => ({
    kind,
    problem: fold.every(({ problem }) => problem === fold[0].problem)
      ? fold[0].problem
      : PROBLEM_OF_KIND[kind],
    findings: fold,
  }));
};

/** by role, and within a role the most harmful kind first */
export const foldFindings = (findings: Finding[], mostUnfolded = MOST_UNFOLDED): FindingGroup[] =>
  [...groupBy(findings, ({ author }) => author)]
    .sort(([a], [b]) => ((a ?? '\uffff') < (b ?? '\uffff') ? -1 : 1))
    .map(([author, own]) => {
      const byKind = groupBy(own, ({ kind }) => kind);
      return { author, lines: KINDS.flatMap((kind) => foldKind(kind, byKind.get(kind) ?? [], mostUnfolded)) };
    });

/** what tells a finding's hook from others; the entries that call the runtime differ only in their event */
export const subjectOf = ({ author, event, command }: Finding): string | null =>
  author === RUNTIME_AUTHOR ? event : command;
