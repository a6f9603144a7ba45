/** the variables that add settings to those in this process's environment, where no command line shows them */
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
