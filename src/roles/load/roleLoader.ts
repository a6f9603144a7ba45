// The entry of the child process in which role packages, code role files and the config file load.
import { array, object, safeParse, unknown } from 'valibot';
import { formatJsonPath } from '../../support/JsonDocument';
import { describeIssue } from '../describeIssue';
import { type ParsedRole, parseRole, slugSchema } from '../parseRole';
import { answerParent } from './answerParent';
import { importFromPackage } from './importFromPackage';
import { type Reads, watchReads } from './watchReads';

/** The code to take declarations from. */
export interface LoadRequest {
  kind: 'package' | 'role file' | 'config';
  /** A package's name, or a file's absolute path. */
  target: string;
  root: string;
  /** The folder from which the target is resolved. */
  from: string;
}

interface Declarations {
  /** The registry's slug, which is empty for a file. */
  slug: string;
  roles: ParsedRole[];
}

export interface Loaded extends Reads {
  declarations: Declarations;
}

const loadPackage = async ({ target: name, from }: LoadRequest): Promise<Declarations> => {
  const getRoleRegistry = await importFromPackage({ name, from, key: 'getRoleRegistry' });
  if (typeof getRoleRegistry !== 'function') throw new Error('it exports no getRoleRegistry function');

  const result = safeParse(object({ slug: slugSchema, roles: array(unknown()) }), await getRoleRegistry());
  if (result.success) return { slug: result.output.slug, roles: result.output.roles.map(parseRole) };
  const { path, problem } = describeIssue(result.issues[0]);
  throw new Error(`${formatJsonPath(['getRoleRegistry()', ...path])} ${problem}`);
};

const loadRoleFile = async ({ target: file, root }: LoadRequest): Promise<ParsedRole> => {
  const exports = await (await import('../code/ModuleGraph')).importUserModule({ file, root });
  const exported = exports.default as Record<string, unknown> | undefined;
  return parseRole(exports.role ?? exported?.role ?? exported ?? exports);
};

/** Loads the config file as a role of handlers. */
const loadConfig = async ({ target: file, root }: LoadRequest): Promise<ParsedRole> => {
  const { hooks } = await (await import('../code/loadConfigFile')).loadConfigFile({ file, root });
  const enabled = hooks.filter(({ enabled }) => enabled !== false);
  return { slug: 'config', hooks: enabled.map(({ id, events }) => ({ handler: id, events })), warnings: [] };
};

const loadFile = async (request: LoadRequest): Promise<Declarations> => ({
  slug: '',
  roles: [await (request.kind === 'config' ? loadConfig(request) : loadRoleFile(request))],
});

const serve = async (request: LoadRequest): Promise<Loaded> => {
  const listReads = watchReads();
  const declarations = await (request.kind === 'package' ? loadPackage(request) : loadFile(request));
  // Node reports an unhandled rejection only once the current tasks are done.
  await new Promise(setImmediate);
  return { declarations, ...listReads() };
};

answerParent(serve);
