import type { AgentFacts } from '../../domain/Agent';
import type { AgentConfig } from '../../domain/AgentConfig';
import type { AgentEvent } from '../../domain/events';
import { joinPlanParts } from '../../domain/Plan';
import { detectedByFiles, type HomeFile, homesOf } from '../shared/hookFiles';
import { fromAnyFolderByNode } from '../shared/runtimeCommand';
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

const ENTRIES: RuntimeTableSpec = {
  locate: fromAnyFolderByNode,
  matcherOf: asAnchored,
  mcpTools: '.*___.*',
  entryOf: (input) => commandEntry({ ...input, command: orExit2(input) }),
};

const hasOthersHook = (table: HookTable, event: string): boolean =>
  table.entries.some((entry) => entry.event === event && !runtimeCallIn(entry));

/**
 * An event in hooks.json hides the same event in settings.json, so our entry joins the user's hooks where they
 * are.
 */
export const droidConfig = (agent: AgentFacts): AgentConfig => ({
  ...detectedByFiles(agent),
  open: (files) => {
    const [hooksFile, settingsFile] = homesOf(agent) as [HomeFile, HomeFile];
    const [hooks, settings] = [openRuntimeTable(hooksFile, files), openRuntimeTable(settingsFile, files)];
    const homeOf = (event: AgentEvent): HookTable => {
      const isEmptyList = (hooks.document.value[event] as unknown[] | undefined)?.length === 0;
      return hasOthersHook(settings, event) && !hasOthersHook(hooks, event) && !isEmptyList
        ? settings
        : hooks;
    };
    return withoutOwners((config) =>
      joinPlanParts(
        [
          { spec: { ...ENTRIES, ...hooksFile }, table: hooks },
          { spec: { ...ENTRIES, ...settingsFile }, table: settings },
        ].map(({ spec, table }) => {
          const runtimeEvents = config.runtimeEvents.filter((event) => homeOf(event) === table);
          return planRuntimeTable({ agent, spec, table, config: { ...config, runtimeEvents } });
        }),
      ),
    );
  },
});
