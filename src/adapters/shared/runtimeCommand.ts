import type { WantedConfig } from '../../domain/AgentConfig';
import type { AgentWire } from '../../domain/AgentWire';
import { failureBlocks, nativeNameOf } from '../../domain/AgentWire';
import { InputError } from '../../domain/errors';
import type { AgentEvent } from '../../domain/events';
import { FAIL_CLOSED, RUNTIME_FOLDER } from '../../domain/Lock';

export const RUN = `${RUNTIME_FOLDER}/run`;

/** Gives the runtime's path as an entry spells it, given the way from the repository's top to the project. */
export type Locator = (projectPath: string) => string;

/** This serves an agent that runs hooks at the project root. Every shell reads it alike. */
export const fromRoot: Locator = () => RUN;

const quotable = (projectPath: string): string => {
  if (/["$`\\%!\n]/.test(projectPath))
    throw new InputError(
      `the project's folder, ${projectPath}, has a character that shells read even inside quotes`,
      { fix: 'rename the folder' },
    );
  return projectPath;
};

/**
 * This serves an agent that runs hooks wherever it was started. sh and PowerShell read it, and outside of git it
 * is relative.
 */
export const fromAnyFolder: Locator = (projectPath) =>
  `"$(git rev-parse --show-cdup)${quotable(projectPath)}${RUN}"`;

const FIND_TOP = `[...Array(64).keys()].map((n) => '../'.repeat(n)).find((up) => fs.existsSync(up + '.git'))`;

/** This does the same for an agent that uses cmd.exe, which cannot put a command's output into a path. */
export const fromAnyFolderByNode: Locator = (projectPath) =>
  `-e "require('module').runMain(path.resolve(${FIND_TOP} || '', process.argv[1]))" "./${quotable(projectPath)}${RUN}"`;

/** Makes a command pass where the runtime is absent. Only Node can test for that in a way that every shell reads. */
export const ifPresent = (command: string): string =>
  command.replace(
    'node',
    `node -e "fs.existsSync(process.argv[1]) && require('module').runMain(path.resolve(process.argv[1]))"`,
  );

export const entryFailsClosed = (agent: AgentWire, event: AgentEvent, config: WantedConfig): boolean =>
  failureBlocks(agent, event, config) && !config.openEvents?.includes(event);

/** The words after the runtime's path. */
export const argumentsOf = (agent: AgentWire, event: AgentEvent, config: WantedConfig): string[] => [
  agent.id,
  nativeNameOf(agent, event) as string,
  ...(entryFailsClosed(agent, event, config) ? [FAIL_CLOSED] : []),
];

/** Names an entry in reports, in the same way whatever the entry's text. */
export const runtimeCallOf = (agent: string, nativeEvent: string): string =>
  `rhachet-hooks run ${agent} ${nativeEvent}`;

const FORMAT_1 =
  /^node (?:-e ".*"|-r \S+ -e 0) rhachet-hooks run (\w+) (\w+)(?: \|\| node \S+ run \w+ \w+)?(?: \|\| echo [^;&|]+)?$/;
const FORMAT_2 =
  /^node (?:-e "[^"]*" )?(?:"[^"]*|\S*)\.rhachet-hooks\/run"? (\w+) (\w+)(?: --[\w-]+)?(?: ?; (?:\[ \$\? != 2 \]|exit 0))?(?: \|\| (?:exit \d+|true))?$/;

/**
 * Finds the call that one of our commands makes. Anyone else's command gives null, even one that also calls the
 * runtime.
 */
export const findRuntimeCall = (command: string): string | null => {
  const [, agent, nativeEvent] =
    (command.startsWith('node ') && (FORMAT_2.exec(command) ?? FORMAT_1.exec(command))) || [];
  return agent && nativeEvent ? runtimeCallOf(agent, nativeEvent) : null;
};

/** Tells whether a file has an entry, script or plugin that calls the runtime, in any format. */
export const mentionsRuntime = (text: string): boolean =>
  text.includes(RUN) || text.includes('rhachet-hooks run ');
