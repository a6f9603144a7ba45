export const NOT_INSTALLED = 'rhachet-hooks is not installed, so no hook ran: install the dependencies';

// Node finds the package from any subfolder, hoisted or not. The script has no character that sh, cmd or
// PowerShell reads inside double quotes, and no variable for an agent to rewrite.
const LAUNCHER = `node -e "try{p=require.resolve('rhachet-hooks/dist/cli.js')}catch{p=0;m='${NOT_INSTALLED}';console.error(m);console.log(JSON.stringify({systemMessage:m}))}p&&require(p)"`;

/** stands in every entry, script and plugin that calls the runtime for this brain */
export const runtimeMarkOf = (brain: string): string => `rhachet-hooks run ${brain}`;

export const runtimeCallOf = (input: { brain: string; nativeEvent: string }): string =>
  `${runtimeMarkOf(input.brain)} ${input.nativeEvent}`;

/** the shell command for a call; its text belongs to the lock's format version */
export const launchCommandOf = (call: string): string => `${LAUNCHER} ${call}`;

/** the call that one of our commands makes; null for anyone else's, even one that calls `run` by hand */
export const findRuntimeCall = (command: string): string | null =>
  command.startsWith('node -e "') ? (/" (rhachet-hooks run \w+ \w+)$/.exec(command)?.[1] ?? null) : null;
