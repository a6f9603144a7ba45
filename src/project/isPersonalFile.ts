import { listIgnored } from '../git/dropIgnored';

/** Whether git ignores a file, so that each person has their own. Outside of git, no file is personal. */
export const isPersonalFile = async (input: { root: string; path: string }): Promise<boolean> =>
  (await listIgnored({ top: input.root, paths: [input.path] }).catch(() => [])).length > 0;
