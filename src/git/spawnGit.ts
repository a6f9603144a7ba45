import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { InputError, isInputError } from '../domain/errors';

// Each call spells out its pathspec magic, and a variable that a hook inherits must not change what that means.
const PLAIN_PATHSPECS = {
  GIT_LITERAL_PATHSPECS: '0',
  GIT_GLOB_PATHSPECS: '0',
  GIT_NOGLOB_PATHSPECS: '0',
  GIT_ICASE_PATHSPECS: '0',
};

export const gitEnvOf = (own?: Record<string, string>): NodeJS.ProcessEnv => ({
  ...process.env,
  ...PLAIN_PATHSPECS,
  ...own,
});

/** The error names only the subcommand, as the other arguments may hold a URL or someone's text. */
export const gitFailure = (input: { args: string[]; stderr: string }): InputError => {
  if (/spawn git ENOENT/.test(input.stderr))
    return new InputError('git was not found', {
      code: 'git-failed',
      fix: 'install git, and put it on the PATH',
    });
  const subcommand = input.args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith('-'));
  return new InputError(`git ${subcommand} failed: ${input.stderr.trim() || 'it gave no reason'}`, {
    code: 'git-failed',
  });
};

export const isGitFailure = (error: unknown): boolean => isInputError(error) && error.code === 'git-failed';

/** Gives the variables that add git settings to this process's own, where no command line shows them. */
export const withGitConfig = (config: [key: string, value: string][]): Record<string, string> => {
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  return Object.fromEntries([
    ['GIT_CONFIG_COUNT', String(first + config.length)],
    ...config.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${first + index}`, key],
      [`GIT_CONFIG_VALUE_${first + index}`, value],
    ]),
  ]);
};

interface Call {
  cwd: string;
  args: string[];
  env?: Record<string, string>;
}

/**
 * .what = Starts git for a read. `ended` rejects unless git exits with 0.
 * .why = Every commit reads, and loading simple-git takes longer than those reads do.
 */
export const spawnGit = ({
  cwd,
  args,
  env,
}: Call): { child: ChildProcessWithoutNullStreams; ended: Promise<void> } => {
  const child = spawn('git', args, {
    cwd,
    env: gitEnvOf(env),
    windowsHide: true,
  });
  const ended = new Promise<void>((resolve, reject) => {
    let stderr = '';
    child.stderr.on('data', (chunk: Buffer) => {
      stderr += chunk;
    });
    // A git that has exited explains itself better than the broken pipe does.
    child.stdin.on('error', () => undefined);
    child.on('error', ({ message }) => reject(gitFailure({ args, stderr: message })));
    child.on('close', (code) => (code === 0 ? resolve() : reject(gitFailure({ args, stderr }))));
  });
  return { child, ended };
};

export const readGitOutput = async (call: Call): Promise<Buffer> => {
  const { child, ended } = spawnGit(call);
  const chunks: Buffer[] = [];
  child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
  await ended;
  return Buffer.concat(chunks);
};

/** Gives the NUL-ended records that a git command prints under `-z`. */
export const readGitRecords = async (call: Call): Promise<string[]> =>
  (await readGitOutput(call)).toString().split('\0').slice(0, -1);

/**
 * Reads records beside a running agent. The question must not take the index's lock from the agent's next command, or
 * start a monitor that came with an archive.
 */
export const askGit = (cwd: string, args: string[]): Promise<string[]> =>
  readGitRecords({ cwd, args: ['-c', 'core.fsmonitor=false', ...args], env: { GIT_OPTIONAL_LOCKS: '0' } });

/** Gives the last arguments of a call that is about these paths, whatever characters they hold. */
export const literally = (paths: string[]): string[] => ['--', ...paths.map((path) => `:(literal)${path}`)];

// A command line has a limit. Past it, git looks at every file, and the caller filters the answer.
const MOST_PATHSPECS = 100;

export const pathspecsOf = (paths: string[]): string[] =>
  paths.length > MOST_PATHSPECS ? [] : literally(paths);

/** Lists the files at or below these paths that a sparse checkout leaves out. All are relative to `cwd`. */
export const listSkipped = async ({ cwd, paths }: { cwd: string; paths: string[] }): Promise<string[]> =>
  (await readGitRecords({ cwd, args: ['ls-files', '-t', '-z', ...literally(paths)] }))
    .filter((record) => record.startsWith('S '))
    .map((record) => record.slice(2));

/** Lists what the commit adds, changes or removes. Like all paths here, these start at the top of the repository. */
export const listStaged = ({ top }: { top: string }): Promise<string[]> =>
  readGitRecords({ cwd: top, args: ['diff', '--cached', '--name-only', '--no-renames', '-z'] });

/** Lists the given files that differ from the index, or that it lacks though they are not ignored. */
export const listUnstaged = async ({ top, paths }: { top: string; paths: string[] }): Promise<string[]> => {
  if (paths.length === 0) return [];
  // `ls-files --modified` would look at every file of the repository, whatever the paths.
  const args = ['status', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules'];
  const records = await askGit(top, [...args, ...pathspecsOf(paths)]);
  // The second letter of a record compares the folder with the index.
  const unstaged = new Set(records.flatMap((record) => (record[1] === ' ' ? [] : record.slice(3))));
  return paths.filter((path) => unstaged.has(path));
};

/** Lists the index's files below an absolute folder. */
export const listTracked = ({ top, folder }: { top: string; folder: string }): Promise<string[]> =>
  readGitRecords({ cwd: top, args: ['ls-files', '-z', ...pathspecsOf([folder])] });
