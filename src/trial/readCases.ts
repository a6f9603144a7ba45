import { posix } from 'node:path';
import { registry } from '../adapters/registry';
import type { AgentCall } from '../domain/AgentCall';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { InputError, isInputError } from '../domain/errors';
import { groupBy } from '../domain/values';
import { parseBySchema } from '../roles/parseBySchema';
import { errorAt, type JsonDocument, type JsonPath, parseJsonDocument } from '../support/JsonDocument';
import { posixRelative } from '../support/paths';
import { makeCall } from './makeCall';
import type { Tried } from './readTried';
import { testFileSchema, type WrittenCase } from './testFileSchema';
import { whyUnfit } from './withFiles';

export const TEST_FILE = 'rhachet-hooks.test.json';

export interface TestCase extends WrittenCase {
  name: string;
  call: AgentCall;
  file: string;
  /** The line is found on demand, because that takes a slower parser. */
  line(): number | null;
  /** A case from a role's folder is played through the hooks of that folder's roles alone. */
  roles?: DeclaredRole[];
}

/** After a write or an edit the file is there for the hooks to work on, so the case has to provide it. */
const filesOfCall = ({ payload }: AgentCall, root: string): TestCase['files'] => {
  const { file_path: path, content } = payload.tool_input ?? {};
  const isChange = payload.tool_name === 'Write' || payload.tool_name === 'Edit';
  if (payload.hook_event_name !== 'PostToolUse' || !isChange || typeof path !== 'string') return {};
  return { [posixRelative(root, path)]: typeof content === 'string' && content ? { before: content } : {} };
};

const toCase = (
  given: WrittenCase,
  {
    document,
    path,
    root,
    session,
  }: { document: JsonDocument; path: JsonPath; root: string; session: string },
): TestCase => {
  // As on the command line, what follows `--` is text.
  const end = given.try.includes('--') ? given.try.indexOf('--') : given.try.length;
  const words = given.try.filter((word, at) => at > end || (at < end && word !== '--after'));
  const isAfter = given.try.slice(0, end).includes('--after');
  let call: AgentCall;
  try {
    call = makeCall({ words, isAfter, cwd: root, session });
  } catch (error) {
    if (!isInputError(error)) throw error;
    throw errorAt({
      document,
      path: [...path, 'try'],
      problem: `cannot be played: ${error.message}`,
      fix: error.mend,
    });
  }

  for (const [at, name] of (given.except ?? []).entries())
    if (!registry.get(name))
      throw errorAt({
        document,
        path: [...path, 'except', at],
        problem: `must name an agent, and "${name}" is none`,
      });

  const files = filesOfCall(call, root) ?? {};
  const refuseUnfit = (file: string, field: JsonPath): void => {
    const why = whyUnfit(root, file);
    if (why) throw errorAt({ document, path: [...path, ...field], problem: `names ${file}, which ${why}` });
  };
  for (const file of Object.keys(files)) refuseUnfit(file, ['try']);
  for (const [file, texts] of Object.entries(given.files ?? {})) {
    refuseUnfit(file, ['files']);
    files[posix.normalize(file)] = { ...files[posix.normalize(file)], ...texts };
  }
  const name = given.name ?? given.try.join(' ');
  return { ...given, name, call, files, file: document.file, line: () => document.lineOf(path) };
};

/** Reads the project's cases, and then those in the folder of each bound role. */
export const readCases = async ({
  project,
  unbound,
  isRoleAlone,
}: Tried): Promise<{ cases: TestCase[]; skip: string[] }> => {
  const { root, snapshot, roles } = project;
  // A hook may keep a state for each session, and one run must not inherit that of another.
  const session = `rhachet-hooks-test-${Date.now()}`;
  const read = async (folder: string): Promise<{ cases: TestCase[]; skip: string[] }> => {
    const file = posix.join(folder, TEST_FILE);
    const document = parseJsonDocument({ file, text: await snapshot.read(file) });
    const { cases = [], skip = [] } = parseBySchema({
      schema: testFileSchema(),
      value: document.value,
      document,
    });
    return {
      skip,
      cases: cases.map((given, at) => toCase(given, { document, path: ['cases', at], root, session })),
    };
  };

  const { cases: atRoot, skip } = isRoleAlone ? { cases: [], skip: [] } : await read('.');
  // The file at the root of a role's own repository is published with that role.
  const published = unbound.filter((role) => role.root === '.');
  const cases = published.length > 0 ? atRoot.map((each) => ({ ...each, roles: published })) : atRoot;
  for (const [folder, own] of groupBy(roles, (role) => role.root ?? '.'))
    if (folder !== '.') for (const each of (await read(folder)).cases) cases.push({ ...each, roles: own });
  if (cases.length > 0) return { cases, skip };
  throw new InputError('there is no case to play', {
    file: TEST_FILE,
    fix: 'write one, as in { "cases": [{ "try": ["shell", "git push -f"], "expect": "blocked" }] }',
  });
};
