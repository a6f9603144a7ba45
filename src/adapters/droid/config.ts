import type { Agent, BrainConfig } from '../../domain/BrainAdapter';
import type { AgentEvent } from '../../domain/events';
import { joinPlanParts } from '../../domain/Plan';
import { fromAnyFolder, RUN } from '../shared/runtimeCommand';
import {
  asAnchored,
  commandEntry,
  openRuntimeTable,
  orExit2,
  planRuntimeTable,
  type RuntimeTableSpec,
  runtimeCallIn,
  withoutOwners,
} from '../shared/runtimeTable';
import type { HookTable } from '../table/HookTable';

// events stand at the top here; under a `hooks` key nothing fires
const HOOKS: RuntimeTableSpec = {
  file: '.factory/hooks.json',
  base: [],
  shape: 'grouped',
  rejectsBom: true,
  // cmd.exe leaves `$(…)` as it is, and Node then drops it with the `..`, which is right at the project root
  locate: (projectPath) => fromAnyFolder(projectPath, `.git/../${RUN}`),
  matcherOf: asAnchored,
  entryOf: (input) => commandEntry({ ...input, command: orExit2(input) }),
};
const SETTINGS: RuntimeTableSpec = {
  ...HOOKS,
  file: '.factory/settings.json',
  base: ['hooks'],
  allowsComments: true,
};

const hasOthersHook = (table: HookTable, event: string): boolean =>
  table.entries.some((entry) => entry.event === event && !runtimeCallIn(entry));

/** an event in hooks.json hides the same event in settings.json, so our entry joins the user's hooks where they are */
export const droidConfig = (agent: Agent): BrainConfig => ({
  files: [HOOKS.file, SETTINGS.file],
  isDetected: (files) => files.has(HOOKS.file) || files.has(SETTINGS.file),
  open: (files) => {
    const [hooks, settings] = [openRuntimeTable(HOOKS, files), openRuntimeTable(SETTINGS, files)];
    const homeOf = (event: AgentEvent): HookTable => {
      const isEmptyList = (hooks.document.value[event] as unknown[] | undefined)?.length === 0;
      return hasOthersHook(settings, event) && !hasOthersHook(hooks, event) && !isEmptyList
        ? settings
        : hooks;
    };
    return withoutOwners((config) =>
      joinPlanParts(
        [
          { spec: HOOKS, table: hooks },
          { spec: SETTINGS, table: settings },
        ].map(({ spec, table }) => {
          const runtimeEvents = config.runtimeEvents.filter((event) => homeOf(event) === table);
          return planRuntimeTable({ agent, spec, table, config: { ...config, runtimeEvents } });
        }),
      ),
    );
  },
});
