import { posix } from 'node:path';
import { LOCK_FILE, RUNTIME_FOLDER } from '../domain/Lock';
import type { Plan } from '../domain/Plan';
import { type GitSnapshot, ifPlaceable } from './openGitSnapshot';
import { runGit } from './runGit';

/** Lists the given paths that git ignores, whether they exist or not. */
export const listIgnored = async ({ top, paths }: { top: string; paths: string[] }): Promise<string[]> => {
  if (paths.length === 0) return [];
  const stdin = paths.join('\0');
  const { stdout } = await runGit({ cwd: top, args: ['check-ignore', '-z', '--stdin'], stdin, accepts: [1] });
  return stdout.split('\0').slice(0, -1);
};

const isInRuntime = (file: string): boolean => file.startsWith(`${RUNTIME_FOLDER}/`);

const NEEDED =
  'is ignored by git, so no hook runs in a new clone, where a committed config calls it: take it out of .gitignore';

/**
 * .what = Takes the new files that git ignores out of a plan. The runtime and the lock file stay while a committed
 *        config calls them.
 * .why = Once committed, such a file overwrites each teammate's own copy at their next pull.
 */
export const dropIgnored = async (input: {
  snapshot: GitSnapshot;
  plan: Plan;
}): Promise<{ plan: Plan; ignored: string[] }> => {
  const { snapshot, plan } = input;
  const askedOf = new Map<string, string>();
  for (const { path: file } of plan.changes) {
    // A file of a submodule has no place here. The code that would write it says so.
    const place = await ifPlaceable(snapshot.locate(file));
    if (!place || place.entry) continue;
    // The runtime brings a .gitignore that overrules patterns such as `lock`, so only its folder counts.
    askedOf.set(file, isInRuntime(file) ? `${posix.dirname(place.path)}/` : place.path);
  }
  const paths = await listIgnored({ top: snapshot.top, paths: [...askedOf.values()] });
  const matched = [...askedOf].flatMap(([file, asked]) => (paths.includes(asked) ? file : []));
  const needed = plan.callers.every((file) => matched.includes(file))
    ? []
    : matched.filter((file) => isInRuntime(file) || file === LOCK_FILE);
  const ignored = matched.filter((file) => !needed.includes(file));
  const findings = plan.findings
    .filter(({ file }) => !ignored.includes(file))
    .map((finding) => (needed.includes(finding.file) ? { ...finding, message: NEEDED } : finding));
  const changes = plan.changes.filter(({ path }) => !ignored.includes(path));
  return { plan: { ...plan, findings, changes }, ignored };
};
