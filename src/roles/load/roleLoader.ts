import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { array, object, safeParse, unknown } from 'valibot';
import { codeOf, isDoubtError, messageOf } from '../../domain/errors';
import { formatJsonPath } from '../../domain/json/JsonDocument';
import { describeIssue } from '../describeIssue';
import { parseRole, slugSchema } from '../parseRole';
import type { Declarations, LoadAnswer, LoadRequest } from './LoadRequest';
import { watchReads } from './watchReads';

type Exports = Record<string, unknown> & { default?: Record<string, unknown> };
/** the `import()` of the child's own script, which resolves from the request's folder */
type Importer = (name: string) => Promise<Exports>;

const loadPackage = async ({ target, from }: LoadRequest, importer: Importer): Promise<Declarations> => {
  const exports = await importer(target).catch((error) => {
    // its `exports` may offer only `require`
    if (codeOf(error) !== 'ERR_PACKAGE_PATH_NOT_EXPORTED') throw error;
    return createRequire(join(from, 'index.js'))(target) as Exports;
  });
  const getRoleRegistry = exports.getRoleRegistry ?? exports.default?.getRoleRegistry;
  if (typeof getRoleRegistry !== 'function') throw new Error('it exports no getRoleRegistry function');

  const result = safeParse(object({ slug: slugSchema, roles: array(unknown()) }), await getRoleRegistry());
  if (result.success) return { slug: result.output.slug, roles: result.output.roles.map(parseRole) };
  const { path, problem } = describeIssue(result.issues[0]);
  throw new Error(`${formatJsonPath(['getRoleRegistry()', ...path])} ${problem}`);
};

const load = async (request: LoadRequest, importer: Importer): Promise<Declarations> => {
  if (request.kind === 'package') return loadPackage(request, importer);
  const { readCodeFile } = await import('./readCodeFile');
  return { slug: '', roles: [await readCodeFile(request)] };
};

/**
 * .what = runs in a child process: loads someone's code, and answers with one line on descriptor 3
 * .why = whatever that code prints, throws or leaves running cannot reach the result
 */
export const answerLoadRequest = async (requestJson: string, importer: Importer): Promise<void> => {
  const request = JSON.parse(requestJson) as LoadRequest;
  const [stringify, exit] = [JSON.stringify, process.exit];
  const answer = (value: LoadAnswer): void => {
    writeFileSync(3, `${stringify(value)}\n`);
    exit(0);
  };
  const fail = (error: unknown): void =>
    answer({
      error: messageOf(error),
      code: codeOf(error),
      ...(isDoubtError(error) && { file: error.file, line: error.line }),
    });
  process.on('uncaughtException', fail);
  process.chdir(request.root);

  const listReads = watchReads();
  await load(request, importer).then((declarations) => answer({ declarations, files: listReads() }), fail);
};
