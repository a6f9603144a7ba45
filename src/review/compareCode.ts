import type { CodeDiff, NotCompared } from '../domain/Review';
import { groupBy } from '../domain/values';
import { type GitSnapshot, ifPlaceable } from '../git/openGitSnapshot';
import type { Hook } from '../project/Hook';
import { readScripts } from '../project/readScripts';
import { findLockfiles } from '../roles/install/lockfiles';
import { ROLE_PACKAGE } from '../roles/loadPackageRoles';
import type { Row } from './compareEntries';
import { compareForms } from './compareForms';
import { compareNeighbours } from './compareNeighbours';
import { type Describers, describeCode, isSameCode } from './describeCode';
import { type Code, listCode, type Side } from './listCode';
import { IN_PACKAGE } from './openFiles';

/** Only role packages are fetched. Of any other, the lockfile's lines that name it tell whether it moved. */
const hasMoved = async (name: string, sides: Side[]): Promise<boolean> => {
  const linesOf = async ({ project }: Side): Promise<string> => {
    const lockfiles = await findLockfiles(project).catch(() => []);
    const texts = await Promise.all(lockfiles.map(({ path }) => project.snapshot.read(path)));
    const isAbout = (line: string): boolean =>
      line.includes(`/${name}/-/`) ||
      ` ${line}`.replace(/["'/]/g, ' ').includes(` ${name.replace('/', ' ')}@`);
    return texts
      .join('\n')
      .split(/\r?\n/)
      .filter((line) => line.includes(name) && isAbout(line))
      .join('\n');
  };
  const [before, after] = await Promise.all(sides.map(linesOf));
  return before !== after;
};

/** Tells why a commit cannot say what some of the head's files held, by their paths. */
const explainUnknown = async (
  codes: Code[],
  { base, head }: { base: Side; head: Side },
): Promise<Map<string, string>> => {
  const reasons = new Map<string, string>();
  const { locate } = base.project.snapshot as Partial<GitSnapshot>;
  const unseen: string[] = [];
  const byPackage = groupBy(codes, ({ file }) => {
    const [, name, inner] = IN_PACKAGE.exec(file) ?? [];
    return name === '.bin' ? inner?.replace(/^rhx$/, 'rhachet') : name;
  });
  for (const [name, own] of byPackage)
    if (name && !ROLE_PACKAGE.test(name) && (await hasMoved(name, [base, head])))
      for (const { file } of own)
        reasons.set(file, `the package ${name} has moved, and only role packages are compared`);
  const compareOwn = async ({ file, content }: Code): Promise<void> => {
    if (locate && !(await ifPlaceable(locate(file))))
      reasons.set(file, 'it lies in a submodule, or outside the repository');
    else if (content === null || (await base.files.read(file)) === null) unseen.push(file);
  };
  await Promise.all((byPackage.get(undefined) ?? []).map(compareOwn));
  for (const [file, script] of await readScripts({ snapshot: head.project.snapshot, paths: unseen }))
    if (script.state === 'unknown')
      reasons.set(file, 'git does not track it, so no commit says what it held');
    else if (script.state === 'present' && (await head.files.read(file)) === null)
      reasons.set(file, 'it is too large');
  return reasons;
};

export interface ComparedCode {
  /** Each diff, with the hooks that run it. */
  diffs: { diff: CodeDiff; rows: Row[] }[];
  /** The changed files that lie among the hooks' scripts, and that no hook is seen to run. */
  neighbours: CodeDiff[];
  /** Tells whether a hook's command or code holds a word. */
  mentions(word: string): boolean;
  /** Every file that a hook of the head runs or loads. */
  files: Set<string>;
  notCompared: NotCompared[];
}

/** Compares the files and the package scripts that the head's hooks run with what the base's hooks ran. */
export const compareCode = async (
  input: { base: Side; head: Side; rows: Row[] },
  context: Describers,
): Promise<ComparedCode> => {
  const { base, head } = input;
  const [earlier, later] = await Promise.all([listCode(base), listCode(head)]);
  const codes = [...later.values()];
  const files = codes.flatMap(({ file, script }) => (script !== null || IN_PACKAGE.test(file) ? [] : file));
  const [reasons, forms, neighbours] = await Promise.all([
    explainUnknown(codes, input),
    compareForms({ base: base.project.snapshot, head: head.project.snapshot, files }),
    compareNeighbours({ base, head, codes, earlier: [...earlier.values()] }, context),
  ]);
  const rows = input.rows.filter(({ kind }) => kind !== 'removed');
  const rowsByHook = groupBy(
    rows.flatMap((row) => [...row.bindings, ...row.earlier].map(({ hook }) => ({ hook, row }))),
    ({ hook }) => hook,
  );

  // A file that a hook loads only where it exists is not listed once it is deleted.
  const dropped = await Promise.all(
    Array.from(
      earlier,
      async ([key, code]): Promise<[string, Code][]> =>
        later.has(key) || code.script !== null || (await head.files.read(code.file)) !== null
          ? []
          : [[key, { ...code, content: null }]],
    ),
  );
  const diffs = [...later, ...dropped.flat()].flatMap(([key, code]) => {
    const before = earlier.get(key)?.content ?? null;
    const formChanges = (before !== null && code.script === null && forms.get(code.file)) || [];
    if (reasons.has(code.file) || (isSameCode(code.file, before, code.content) && formChanges.length === 0))
      return [];
    const own = new Set([...code.hooks].flatMap((hook) => rowsByHook.get(hook) ?? []).map(({ row }) => row));
    if (own.size === 0) return [];
    return {
      diff: describeCode({ ...code, before, after: code.content, formChanges }, context),
      rows: [...own],
    };
  });

  // A new hook's code must be shown, so it is named where its package is not at hand.
  const unread = await Promise.all(
    rows
      .filter(({ kind }) => kind !== 'same')
      .map(async ({ bindings: [first] }) => {
        const hook = first?.hook as Hook;
        const isAbsent = (code: Code): boolean =>
          code.content === null && code.hooks.has(hook) && /rhachet-roles-|^\.agent\//.test(code.file);
        return codes.some(isAbsent) || (await head.files.listDispatched(hook)).includes(null)
          ? { subject: hook.name, reason: 'its script is in no role package that is installed here' }
          : [];
      }),
  );
  return {
    diffs,
    neighbours,
    mentions: (word) =>
      head.hooks.some(({ name }) => name.includes(word)) ||
      codes.some(({ content }) => typeof content === 'string' && content.includes(word)),
    files: new Set(codes.map(({ file }) => file)),
    notCompared: [...Array.from(reasons, ([subject, reason]) => ({ subject, reason })), ...unread.flat()],
  };
};
