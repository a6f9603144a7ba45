import { runGit } from './runGit';

/** a file's text in a commit; null where there is no such commit, or it lacks the file */
export const readCommitted = async (input: {
  top: string;
  revision: string;
  path: string;
}): Promise<string | null> => {
  const args = ['cat-file', 'blob', `${input.revision}:${input.path}`];
  const { code, stdout } = await runGit({ cwd: input.top, args, accepts: [128] });
  return code === 0 ? stdout : null;
};

export const hasRevision = async ({ top, revision }: { top: string; revision: string }): Promise<boolean> =>
  (await runGit({ cwd: top, args: ['rev-parse', '-q', '--verify', revision], accepts: [1] })).code === 0;

/** stores a text as it is, without git's filters, and gives its id */
export const storeBlob = async ({ top, text }: { top: string; text: string }): Promise<string> => {
  const args = ['hash-object', '-w', '--no-filters', '--stdin'];
  return (await runGit({ cwd: top, args, stdin: text })).stdout.trim();
};
