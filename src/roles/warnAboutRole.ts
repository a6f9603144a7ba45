import { BRAIN_HOOK_EVENTS } from '../domain/BrainHookEvent';
import type { DeclaredCommand } from '../domain/DeclaredRole';
import { isRecord } from '../domain/isRecord';
import { CLAUDE_TOOLS, namesInMatcher } from '../domain/matcher';
import { suggest } from '../domain/text/suggest';

const at = (value: unknown, key: string): unknown => (isRecord(value) ? value[key] : undefined);

const unknownKeys = (value: unknown, path: string, known: readonly string[]): string[] =>
  Object.keys(isRecord(value) ? value : {})
    .filter((key) => !known.includes(key) && at(value, key) !== undefined)
    .map((key) => `${path}.${key} is not a known key${suggest({ word: key, known })}, so it is not synced`);

const warnAboutFilter = ({ event, filter }: DeclaredCommand): string[] => {
  if (!filter || filter.what === '*' || event === 'onBoot') return [];
  if (event !== 'onTool') return [`a filter has no effect on ${event}`];
  if (/^\w+\(.*[: ].*\)$/.test(filter.what))
    return [
      `the filter "${filter.what}" is a permission rule, but a filter sees only the tool's name, so it never fires`,
    ];
  return (namesInMatcher(filter.what) ?? []).flatMap((name) => {
    if (CLAUDE_TOOLS.includes(name)) return [];
    if (name.includes(' ')) return [`the filter "${name}" matches no tool: separate names with |`];
    const meant = CLAUDE_TOOLS.find((tool) => tool.toLowerCase() === name.toLowerCase());
    return meant
      ? [`the filter "${name}" matches no tool, as letter case counts (did you mean "${meant}"?)`]
      : [];
  });
};

/** what a valid role declares in vain; a newer role may know events that we do not, so none of it is an error */
export const warnAboutRole = ({
  role,
  declared,
}: {
  role: unknown;
  declared: DeclaredCommand[];
}): string[] => {
  const hooks = at(role, 'hooks');
  const onBrain = at(hooks, 'onBrain');
  const warnings = [
    ...(at(role, 'onBrain') ? ['onBrain must stand under "hooks", so it is not synced'] : []),
    ...unknownKeys(hooks, 'hooks', ['onBrain', 'onDispatch']),
    ...unknownKeys(onBrain, 'hooks.onBrain', BRAIN_HOOK_EVENTS),
    ...BRAIN_HOOK_EVENTS.flatMap((event) =>
      ((at(onBrain, event) ?? []) as unknown[]).flatMap((hook) => [
        ...unknownKeys(hook, `hooks.onBrain.${event}[]`, ['command', 'timeout', 'filter']),
        ...unknownKeys(at(hook, 'filter'), `hooks.onBrain.${event}[].filter`, ['what', 'when']),
      ]),
    ),
    ...declared.flatMap(warnAboutFilter),
  ];
  return [...new Set(warnings)];
};
