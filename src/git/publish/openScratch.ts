import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runGit } from '../runGit';
import { withGitConfig } from '../spawnGit';
import { RemoteError } from './Remote';
import { isPartialClone } from './readCheckout';

export interface Scratch {
  git(args: string[], stdin?: string | Buffer): Promise<string>;
  /** Gives the variables that point git at this repository, with some more settings. */
  envWith(settings: [string, string][]): Record<string, string>;
  isShallow: boolean;
  /** The checkout lacks the content of some files, as a sparse one does. */
  isPartial: boolean;
  remove(): void;
}

/**
 * .what = Makes an empty repository in a temporary folder, which borrows the checkout's objects.
 * .why = Fetches and commits then leave no trace in the checkout, whose hooks, config and stored token play no part.
 */
export const openScratch = (input: { gitDir: string; url: string; authorization: string }): Scratch => {
  const { gitDir, url } = input;
  const isShallow = existsSync(join(gitDir, 'shallow'));

  const folder = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'rhachet-hooks-'));
  for (const name of ['refs', 'objects/info']) mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, 'HEAD'), 'ref: refs/heads/unborn\n');
  writeFileSync(join(folder, 'objects/info/alternates'), `${join(gitDir, 'objects')}\n`);
  if (isShallow) copyFileSync(join(gitDir, 'shallow'), join(folder, 'shallow'));

  const envWith: Scratch['envWith'] = (settings) => ({
    ...withGitConfig([
      ...settings,
      ['remote.origin.url', url],
      // An empty value drops the headers that the runner's own config has set.
      [`http.${url}.extraheader`, ''],
      [`http.${url}.extraheader`, input.authorization && `Authorization: ${input.authorization}`],
      ['credential.helper', ''],
      // Git gives up on a server that has been silent for five minutes.
      ['http.lowSpeedLimit', '1'],
      ['http.lowSpeedTime', '300'],
    ]),
    GIT_DIR: folder,
    GIT_ASKPASS: '',
    GIT_TERMINAL_PROMPT: '0',
    GIT_TRACE_REDACT: '1',
    GIT_LITERAL_PATHSPECS: '1',
    LC_ALL: 'C',
  });
  const env = envWith([]);
  return {
    envWith,
    git: async (args, stdin) => {
      const { code, stdout, stderr } = await runGit({ cwd: folder, args, env, stdin, accepts: [1, 128] });
      // A push gives its verdict on stdout, and the server's words on stderr.
      if (code !== 0) throw new RemoteError(stdout + stderr);
      return stdout;
    },
    isShallow,
    isPartial: isPartialClone(gitDir),
    remove: () => {
      try {
        rmSync(folder, { recursive: true, force: true });
      } catch {
        // Windows keeps a file that a reader still has open. The runner empties its temporary folder after the job.
      }
    },
  };
};
