import { reachOf } from '../adapters/reachOf';
import type { BrainAdapter } from '../domain/BrainAdapter';
import { type DeclaredHook, describeSource, isCommand, timeoutOf } from '../domain/DeclaredRole';
import { describeSlot, slotOf } from '../domain/events';
import type { Notice } from '../domain/Plan';
import { nameOf } from './planBrains';
import { planSync } from './planSync';
import type { Survey } from './survey';

export interface ListedHook {
  /** the command, or the handler's id */
  name: string;
  on: string;
  /** seconds; null for a handler */
  timeout: number | null;
  /** by brain: its own names for the events, none where the hook never fires, and what it cannot do */
  brains: Record<string, { events: string[]; gap: string | null }>;
}

export interface Listing {
  inSync: boolean;
  brains: {
    id: string;
    name: string;
    configFile: string | null;
    trust: string;
    versionTried: string | null;
  }[];
  roles: { author: string; source: string; hooks: ListedHook[] }[];
  notices: Notice[];
}

const listHook = (hook: DeclaredHook, brains: BrainAdapter[]): ListedHook => ({
  name: nameOf(hook),
  on: isCommand(hook) ? describeSlot(slotOf(hook)) : hook.events.join(' '),
  timeout: isCommand(hook) ? timeoutOf(hook) : null,
  brains: Object.fromEntries(
    brains.map((adapter) => {
      const { events, gap = null } = reachOf(adapter, hook);
      return [adapter.id, { events: events.flatMap((event) => adapter.nativeEvents[event] ?? []), gap }];
    }),
  ),
});

/** every declared hook, and where it fires in each brain */
export const listHooks = (survey: Survey): Listing => {
  const { findings, notices } = planSync(survey);
  return {
    inSync: findings.length === 0,
    brains: [
      ...survey.brains.map(({ id, name, capabilities, trust, versionTried }) => ({
        id,
        name,
        configFile: capabilities.configFile,
        trust,
        versionTried,
      })),
      ...survey.supplied.map(({ id, supplier }) => ({
        id,
        name: id,
        configFile: null,
        trust: `see ${supplier.name}, which supplies it`,
        versionTried: null,
      })),
    ],
    roles: survey.roles.map(({ author, source, hooks }) => ({
      author,
      source: describeSource(source),
      hooks: hooks.map((hook) => listHook(hook, survey.brains)),
    })),
    // the table shows the gaps itself
    notices: notices.filter(({ kind }) => kind !== 'unsupported'),
  };
};
