import type { Context } from './ownCommits';

/** a file behind the plan that differs between the checkout and that commit; with none, the plan holds there too */
export const findDecidingChange = async (
  sha: string,
  { run, remote }: Context,
): Promise<string | undefined> => {
  if (sha === run.checkout.sha) return undefined;
  const [here, there] = [await remote.readCommit(run.checkout.sha), await remote.readCommit(sha)];
  if (here.tree === there.tree) return undefined;
  const changes = await remote.compare({ from: here.sha, to: sha });
  // a path may be a folder that was listed, or lie behind a link
  const overlap = (a: string, b: string): boolean => `${a}/`.startsWith(`${b}/`) || b.startsWith(`${a}/`);
  const deciding = await run.listDecidingPaths();
  return changes.find(({ path }) => deciding.some((other) => overlap(path, other)))?.path;
};
