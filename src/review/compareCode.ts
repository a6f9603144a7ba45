import { CONFIG_AUTHOR } from '../domain/author';
import type { CodeDiff, NotCompared } from '../domain/Review';
import { groupBy } from '../domain/values';
import { type GitSnapshot, ifPlaceable } from '../git/openGitSnapshot';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { readCommand } from '../project/readCommand';
import { readScripts } from '../project/readScripts';
import { findLockfiles } from '../roles/install/lockfiles';
import { findConfigPath } from '../roles/loadFileRole';
import { ROLE_PACKAGE } from '../roles/loadPackageRoles';
import type { Row } from './compareEntries';
import { type Content, type Describers, describeCode, isSameContent } from './describeCode';
import { type Files, IN_PACKAGE } from './openFiles';

export interface Side {
  project: Project;
  files: Files;
  hooks: Hook[];
}

/** A file or a package script, and the hooks that run it. */
interface Code extends Pick<CodeDiff, 'file' | 'script'> {
  content: Content;
  hooks: Set<Hook>;
}

const keyOf = ({ file, script }: Pick<Code, 'file' | 'script'>): string => JSON.stringify([file, script]);

/** Lists the files at which a hook starts, where its command does not name them. */
const listStarts = async (hook: Hook, { project, files }: Side): Promise<string[]> => {
  if (hook.name === hook.file) return [hook.file];
  if (hook.author === CONFIG_AUTHOR) return [(await findConfigPath(project)) ?? []].flat();
  const { audit } = project.settings;
  if (hook.name === 'auditor-turn-end' && typeof audit === 'object')
    return (audit.sinks ?? []).map((path) => path.replace(/^\.\//, ''));
  return (await files.listDispatched(hook)).filter((path) => path !== null);
};

const listCode = async (side: Side): Promise<Map<string, Code>> => {
  const { files, hooks } = side;
  const found = new Map<string, Code>();
  const add = (hook: Hook, code: Omit<Code, 'hooks'>): void => {
    const known = found.get(keyOf(code)) ?? { ...code, hooks: new Set() };
    found.set(keyOf(code), known);
    known.hooks.add(hook);
  };
  for (const hook of hooks)
    for (const path of [
      ...(await listStarts(hook, side)),
      ...readCommand(hook).scripts.map(({ path }) => path),
    ]) {
      const file = await files.locate(path);
      add(hook, { file, script: null, content: await files.read(file) });
    }
  return found;
};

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
  const reasons = await explainUnknown(codes, input);
  const rows = input.rows.filter(({ kind }) => kind !== 'removed');
  const rowsByHook = groupBy(
    rows.flatMap((row) => row.bindings.map(({ hook }) => ({ hook, row }))),
    ({ hook }) => hook,
  );

  const diffs = codes.flatMap((code) => {
    const before = earlier.get(keyOf(code))?.content ?? null;
    if (reasons.has(code.file) || isSameContent(before, code.content)) return [];
    const own = new Set([...code.hooks].flatMap((hook) => rowsByHook.get(hook) ?? []).map(({ row }) => row));
    return { diff: describeCode({ ...code, before, after: code.content }, context), rows: [...own] };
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
    files: new Set(codes.map(({ file }) => file)),
    notCompared: [...Array.from(reasons, ([subject, reason]) => ({ subject, reason })), ...unread.flat()],
  };
};
