import { posix } from 'node:path';
import type { CodeDiff } from '../domain/Review';
import type { Config } from '../project/Hook';
import { whyAside } from '../project/places/setAside';
import { isInstalledLater, readScripts } from '../project/readScripts';
import { compareForms } from './compareForms';
import { type Describers, describeCode, isSameCode } from './describeCode';
import type { Code, Side } from './listCode';

const HOOKS_FOLDER = /^(?:.*\/)?(?:[^/]*[._-])?hooks?(?:[._-][^/]*)?(?=\/)/i;
// These are code and the data that steers it. A name with no ending is taken for a script.
const CODE_OR_DATA =
  /^[^.]+$|\.(?:(?:ba|z)?sh|fish|ps1|cmd|bat|[cm]?[jt]s|py|rb|pl|php|lua|go|rs|jq|awk|jsonc?|ya?ml|toml|txt|conf|ini)$/;
const NEVER_RUN =
  /^(?:\..*|node_modules|venv|target|__\w+__|tests?|fixtures|logs?|cache|tmp|licen[cs]e|readme.*|test[_-].*|.*[._-](?:test|spec|d)\.\w+)$/i;
// A declaration is compared by the hooks that it gives, and the rest only describe the project.
const DESCRIBES = /^(?:hooks|plugin|package|package-lock|tsconfig|.*\.role)\.json$/;
const MOST_DEPTH = 3;

/** Gives the folder that is kept for hooks around a file. The project's other folders hold its own code too. */
const folderOf = ({ file, hooks }: Code): string | undefined => {
  const isKeptApart =
    /^\.[^./][^/]*\/[^/]+\//.test(file) || [...hooks].some(({ scope }) => scope?.sharedWith);
  return (
    HOOKS_FOLDER.exec(file)?.[0] ?? (isKeptApart && file.includes('/') ? posix.dirname(file) : undefined)
  );
};

/** A plugin may be set aside for its name alone, and a nested project because it has roles of its own. */
const folderOfSetAside = ({ file, scope, unjudged }: Config): string | undefined =>
  unjudged?.hooks && scope && (scope.kind !== 'nested' || !whyAside(scope.folder))
    ? (HOOKS_FOLDER.exec(file)?.[0] ?? `${posix.dirname(file)}/hooks`)
    : undefined;

const listBelow = async (path: string, side: Side, depth: number): Promise<string[]> => {
  const name = posix.basename(path);
  const names =
    depth === MOST_DEPTH || !CODE_OR_DATA.test(name) || !name.includes('.')
      ? await side.files.list(path)
      : null;
  if (!names) return CODE_OR_DATA.test(name) ? [path] : [];
  const inner = depth > 0 ? names.filter((each) => !NEVER_RUN.test(each) && !DESCRIBES.test(each)) : [];
  return (await Promise.all(inner.map((each) => listBelow(`${path}/${each}`, side, depth - 1)))).flat();
};

/**
 * .what = Compares the other files in the folders of hooks that we could not follow to their end.
 * .why = A hook may choose its scripts and its rules as it runs, and such a change must not pass as none.
 */
export const compareNeighbours = async (
  input: { base: Side; head: Side; codes: Code[]; earlier: Code[] },
  context: Describers,
): Promise<CodeDiff[]> => {
  const { base, head, codes } = input;
  const [earlier, later] = await Promise.all([base.project.listConfigs(), head.project.listConfigs()]);
  const open = codes.filter(
    ({ file, script, isOpen }) => isOpen && script === null && !isInstalledLater(file),
  );
  const folders = [...new Set([...open.map(folderOf), ...later.map(folderOfSetAside)])].filter(
    (folder) => folder !== undefined,
  );
  // The configs are compared by their hooks.
  const known = new Set([...codes, ...earlier, ...later].map(({ file }) => file));
  const listed = await Promise.all(
    folders.flatMap((folder) => [base, head].map((side) => listBelow(folder, side, MOST_DEPTH))),
  );
  const files = [...new Set(listed.flat())].filter((file) => !known.has(file)).sort();
  const [forms, contents] = await Promise.all([
    compareForms({ base: base.project.snapshot, head: head.project.snapshot, files }),
    Promise.all(
      files.map(async (file) => {
        const [before, after] = await Promise.all([base.files.read(file), head.files.read(file)]);
        return { file, script: null, before, after };
      }),
    ),
  ]);
  // A script that a hook of the base ran is deleted with that hook, or is shown as its code.
  const ran = new Set(input.earlier.map(({ file }) => file));
  const changed = contents.filter(
    ({ file, before, after }) =>
      (after !== null || !ran.has(file)) && (!isSameCode(file, before, after) || forms.get(file)?.length),
  );
  // What git ignores is one person's own, and its text is never shown.
  const found = await readScripts({
    snapshot: head.project.snapshot,
    paths: changed.map(({ file }) => file),
  });
  return changed
    .filter(({ file }) => found.get(file)?.state !== 'unknown')
    .map((each) => describeCode({ ...each, formChanges: forms.get(each.file) }, context));
};
