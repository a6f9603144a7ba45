import type { Machine } from '../../domain/Agent';
import type { AgentEvent } from '../../domain/events';
import { certain, likely, notice, type Problem } from '../../domain/Problem';
import { isOlderVersion, isRecord } from '../../domain/values';
import type { JsonDocument } from '../../support/JsonDocument';
import type { WantedEntry } from '../table/HookTable';

/** The first version that knows each recent event, by Claude Code's changelog and its SDK's types. */
const FIRST_VERSIONS = {
  Setup: '2.1.10',
  TeammateIdle: '2.1.33',
  TaskCompleted: '2.1.33',
  ConfigChange: '2.1.49',
  WorktreeCreate: '2.1.50',
  WorktreeRemove: '2.1.50',
  InstructionsLoaded: '2.1.69',
  PostCompact: '2.1.76',
  Elicitation: '2.1.76',
  ElicitationResult: '2.1.76',
  StopFailure: '2.1.78',
  CwdChanged: '2.1.83',
  FileChanged: '2.1.83',
  TaskCreated: '2.1.84',
  PermissionDenied: '2.1.89',
  UserPromptExpansion: '2.1.116',
  PostToolBatch: '2.1.118',
  MessageDisplay: '2.1.152',
  DirectoryAdded: '2.1.219',
  PreModelSwitch: '2.1.251',
  PostModelSwitch: '2.1.251',
  PreSkillShellCommand: '2.1.332',
  Interrupt: '2.1.335',
} satisfies Partial<Record<AgentEvent, string>>;

const FIRST_TO_SKIP_EVENTS = '2.1.101';
const FIRST_WITH_ON_FAILURE = '2.1.296';

/** Tells a team which Claude Code the events of its roles need. */
export const noticeRecentEvents = (input: { document: JsonDocument; wanted: WantedEntry[] }): Problem[] => {
  const { document, wanted } = input;
  const events = new Set(wanted.map(({ event }) => event));
  const [event, version] = Object.entries(FIRST_VERSIONS).findLast(([name]) => events.has(name)) ?? [];
  if (!event || !version) return [];
  const effect = isOlderVersion(FIRST_TO_SKIP_EVENTS, version)
    ? `stops each start at a warning, and one before ${FIRST_TO_SKIP_EVENTS} discards the whole file`
    : 'discards the whole file';
  const message = `The event ${event} needs Claude Code ${version} or later. An older version ${effect}.`;
  return [notice('event-recent', message, { file: document.file, line: document.lineOf(['hooks', event]) })];
};

/** Finds what the project's settings ask of Claude Code that the installed version cannot do. */
export const judgeVersion = (version: string, { read }: Machine): Problem[] => {
  const file = '.claude/settings.json';
  const { hooks } = read(file);
  if (!isRecord(hooks)) return [];
  const [event, first] = Object.entries(FIRST_VERSIONS).findLast(([name]) => name in hooks) ?? [];
  if (first && isOlderVersion(version, first)) {
    const effect = isOlderVersion(version, FIRST_TO_SKIP_EVENTS)
      ? `discards all of ${file}, with every hook and permission in it`
      : 'never runs those hooks, and stops each start at a warning';
    const message = `version ${version} does not know the event ${event}, so it ${effect}`;
    return [certain('agent-outdated', message, `upgrade it to ${first} or later`)];
  }
  if (
    !isOlderVersion(version, FIRST_WITH_ON_FAILURE) ||
    !JSON.stringify(hooks).includes('"onFailure":"block"')
  )
    return [];
  const message = `version ${version} ignores "onFailure", so a hook that fails blocks nothing`;
  return [likely('agent-outdated', message, `upgrade it to ${FIRST_WITH_ON_FAILURE} or later`)];
};
