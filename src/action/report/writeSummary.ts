import { summary } from '@actions/core';

/** some runners that play GitHub's workflows have no job summary */
export const writeSummary = async (markdown: string): Promise<void> => {
  if (process.env.GITHUB_STEP_SUMMARY) await summary.addRaw(markdown).write();
};
