import type { Unjudged } from '../domain/Plan';
import { likely, type Problem } from '../domain/Problem';
import type { Snapshot } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import type { Hook } from '../project/Hook';
import { readCommand } from '../project/readCommand';
import { readScripts } from '../project/readScripts';
import { HOME } from '../shell/expandHookWord';

// The accounts of containers and package managers are the same for everyone, so they are left out.
const PERSONAL_FOLDER =
  /(?:(?<![\w.}$/)])\/(?:Users|home)\/|\b[A-Z]:[\\/]+Users[\\/]+)(?!(?:Shared|runner|node|vscode|user|linuxbrew)\b)\$?[\w.-]+/;
const SCRIPT_ON_DRIVE =
  /\b[A-Z]:[\\/]+(?!Program|Windows)[\w.-]+(?=[\\/]\S*\.(ps1|sh|py|[cm]?[jt]s|bat|cmd)\b)/;

const personalFolderOf = (hook: Hook): string | undefined => {
  const text = [hook.name, hook.fields.args].join(' ');
  return (PERSONAL_FOLDER.exec(text) ?? SCRIPT_ON_DRIVE.exec(text))?.[0];
};

/** Gives the path, from the home folder, of a script that the hook needs there. */
const scriptAtHome = (hook: Hook): string | undefined =>
  readCommand(hook)
    .calls.find(({ script, need }) => need === 'required' && script?.path.startsWith(`${HOME}/`))
    ?.script?.path.slice(HOME.length + 1);

const INSTALLS_AT_HOME = /dotfiles|(~|\$\{?HOME\}?)\/\.\w/i;
const COMMIT_IT = 'commit what it needs, and name that from the project';

/**
 * .what = Finds the hooks that rest on one person's folder.
 * .note = Some repositories are made to be copied into the home folder. Such a one holds the script under the same path, and its README says so.
 */
export const judgeHomes = async (
  hooks: Hook[],
  snapshot: Snapshot,
): Promise<{ issues: Map<Hook, Problem[]>; unjudged: Unjudged[] }> => {
  const paths = [...new Set(hooks.flatMap((hook) => scriptAtHome(hook) ?? []))];
  const twins = await readScripts({ snapshot, paths });
  const hasTwin = (path = ''): boolean => twins.get(path)?.state === 'present';
  const isCopiedHome =
    paths.some(hasTwin) && INSTALLS_AT_HOME.test((await snapshot.read('README.md').catch(() => null)) ?? '');

  const issues = new Map<Hook, Problem[]>();
  const copied: Hook[] = [];
  for (const hook of hooks) {
    const [folder, path] = [personalFolderOf(hook), scriptAtHome(hook)];
    // Such a path is in its place in a personal file, so the fault is that the file is shared.
    const isPersonal = hook.agent.files.some(
      ({ path, isPersonal }) => isPersonal && hook.file.endsWith(path),
    );
    const report = (message: string, fix: string) =>
      issues.set(hook, [
        likely(
          'personal-path',
          message,
          isPersonal ? `this file is meant for one person, so run \`git rm --cached ${hook.file}\`` : fix,
        ),
      ]);
    if (folder)
      report(`it names ${folder}, which is one person's folder, so it fails for everyone else`, COMMIT_IT);
    else if (isCopiedHome && hasTwin(path)) copied.push(hook);
    else if (path)
      report(
        'its script is in the home folder, so it fails for whoever lacks that',
        hasTwin(path) ? `name the project's own ${path}` : COMMIT_IT,
      );
  }
  const unjudged = Array.from(
    groupBy(copied, ({ file }) => file),
    ([file, { length }]) => ({
      file,
      hooks: length,
      reason: 'its scripts are to be copied into the home folder',
    }),
  );
  return { issues, unjudged };
};
