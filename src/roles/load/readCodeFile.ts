import { loadConfigFile } from '../code/loadConfigFile';
import { importUserModule } from '../code/ModuleGraph';
import { type ParsedRole, parseRole } from '../parseRole';
import type { LoadRequest } from './LoadRequest';

/** a role file that is code, or the config file as a role of handlers */
export const readCodeFile = async ({ kind, target: file, root }: LoadRequest): Promise<ParsedRole> => {
  if (kind === 'role file') {
    const exports = await importUserModule({ file, root });
    const exported = exports.default as Record<string, unknown> | undefined;
    return parseRole(exports.role ?? exported?.role ?? exported ?? exports);
  }
  const { hooks } = await loadConfigFile({ file, root });
  const enabled = hooks.filter(({ enabled }) => enabled !== false);
  return { slug: 'config', hooks: enabled.map(({ id, events }) => ({ handler: id, events })), warnings: [] };
};
