// Runs in a child process: loads someone's code, and answers with one line on descriptor 3.
// Whatever that code prints, throws or leaves running cannot reach the result.
import { readFileSync, writeFileSync } from 'node:fs';
import { array, object, safeParse, unknown } from 'valibot';
import { codeOf, isInputError, messageOf } from '../../domain/errors';
import { formatJsonPath } from '../../support/JsonDocument';
import { describeIssue } from '../describeIssue';
import { type ParsedRole, parseRole, slugSchema } from '../parseRole';
import { importFromPackage } from './importFromPackage';
import type { Declarations, LoadAnswer, LoadRequest, SupplierAnswer, SupplierRequest } from './LoadRequest';
import { watchReads } from './watchReads';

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

/** the config file, as a role of handlers */
const loadConfig = async ({ target: file, root }: LoadRequest): Promise<ParsedRole> => {
  const { hooks } = await (await import('../code/loadConfigFile')).loadConfigFile({ file, root });
  const enabled = hooks.filter(({ enabled }) => enabled !== false);
  return { slug: 'config', hooks: enabled.map(({ id, events }) => ({ handler: id, events })), warnings: [] };
};

const serve = async (request: LoadRequest | SupplierRequest): Promise<LoadAnswer | SupplierAnswer> => {
  if (request.kind === 'supplier') return (await import('../suppliers/serveSupplier')).serveSupplier(request);
  const listReads = watchReads();
  const declarations =
    request.kind === 'package'
      ? await loadPackage(request)
      : {
          slug: '',
          roles: [await (request.kind === 'config' ? loadConfig(request) : loadRoleFile(request))],
        };
  // Node reports a rejection that nothing handles only once the current tasks are done
  await new Promise(setImmediate);
  return { declarations, ...listReads() };
};

const [stringify, exit] = [JSON.stringify, process.exit];

const answer = (value: LoadAnswer | SupplierAnswer): void => {
  writeFileSync(3, `${stringify(value)}\n`);
  exit(0);
};

const fail = (error: unknown): void =>
  answer({
    error: messageOf(error),
    code: codeOf(error),
    ...(isInputError(error) && { file: error.file, line: error.line, fix: error.mend }),
  });

process.on('uncaughtException', fail);
serve(JSON.parse(readFileSync(0, 'utf8'))).then(answer, fail);
