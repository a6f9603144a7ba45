import { listIgnored } from '../git/dropIgnored';

/** whether git ignores a file of the project, so that each person has their own; never outside of git */
export const isPersonalFile = async (input: { root: string; path: string }): Promise<boolean> =>
  (await listIgnored({ top: input.root, paths: [input.path] }).catch(() => [])).length > 0;
