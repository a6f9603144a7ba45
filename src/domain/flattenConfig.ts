import type { FlatConfig, HookDefinition, HooksConfig } from './HookDefinition';
import type { HookEventType } from './HookEvent';

/** the id of a hook that was given none; the same on every run, so it can be shared by several */
export const defaultIdOf = (events: readonly HookEventType[]): string => `hook-${events.join('-')}`;

export const hasOwnId = (hook: HookDefinition): boolean => hook.id !== defaultIdOf(hook.events);

/** each hook once: a later one takes the place of an earlier one with its id */
export const dedupeHooks = (hooks: readonly HookDefinition[]): HookDefinition[] => [
  ...new Map(hooks.map((hook) => [hasOwnId(hook) ? hook.id : hook, hook])).values(),
];

const layersOf = (config: HooksConfig): HooksConfig[] => [
  ...(config.extends ?? []).flatMap(layersOf),
  config,
];

/** presets come first, so the config's own hooks and settings override theirs */
export const flattenConfig = (config: HooksConfig): FlatConfig => {
  const layers = layersOf(config);
  const settings = layers.flatMap((layer) => Object.entries(layer.settings ?? {}));
  return {
    hooks: dedupeHooks(layers.flatMap((layer) => layer.hooks ?? [])),
    settings: Object.fromEntries(settings.filter(([, value]) => value !== undefined)),
  };
};
