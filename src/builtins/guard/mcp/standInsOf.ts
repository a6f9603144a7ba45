// An MCP server names its tools and their arguments as it likes, but most use the same few words.
// So a call is read by those words, and turned into the commands and file operations that the guards know.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { HookEvent, HookEventOf } from '../../../domain/HookEvent';
import { isRecord } from '../../../domain/values';
import { quoteForShell } from '../../../support/text';

interface Call {
  /** These are the words of the tool's name, and of an argument that picks its action, in lower case. */
  words: string[];
  /** Tells whether one of those words, or of the server's name, matches. */
  says: (pattern: string) => boolean;
  /** Tells whether one of the tool's own words matches. */
  does: (pattern: string) => boolean;
  /** Gives the arguments whose name matches, where case and underscores do not count. */
  valuesOf: (pattern: string) => unknown[];
  textsOf: (pattern: string) => string[];
}

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

const oneOf = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`);

const readCall = ({ server = '', method, params }: HookEventOf<'mcp:before'>): Call => {
  // Some servers wrap all their arguments in one object.
  const inner = [params.params, params.parameters, params.arguments, params.input].filter(isRecord);
  const entries = [params, ...inner].flatMap((object) => Object.entries(object));
  const valuesOf = (pattern: string): unknown[] =>
    entries.flatMap(([key, value]) => (oneOf(pattern).test(wordsOf(key).join('')) ? [value] : []));
  const textsOf = (pattern: string): string[] =>
    valuesOf(pattern)
      .flat()
      .filter((value) => typeof value === 'string');
  const actions = textsOf('action|operation|method|command').filter((text) => /^[\w.-]{1,64}$/.test(text));
  const words = [method, ...actions].flatMap(wordsOf);
  const among = (list: string[]) => (pattern: string) => list.some((word) => oneOf(pattern).test(word));
  return { words, says: among([...wordsOf(server), ...words]), does: among(words), valuesOf, textsOf };
};

const asCommand = (words: string[]): string => words.map(quoteForShell).join(' ');

const LOOKS =
  'search|find|list|get|describe|explain|docs?|documentation|logs?|validate|analyze|suggest|preview';
const DATABASE = String.raw`\w*sql\w*|\w*db|databases?|postgres\w*|pg|d1|supabase|neon|bigquery|snowflake|clickhouse`;
// A tool named `query` may also take a question in plain words.
const SURELY_SQL =
  /^\s*(?:TRUNCATE|(?:drop|DROP) (?:table|TABLE|database|DATABASE|schema|SCHEMA)|DELETE|UPDATE)\b/;

const queriesOf = ({ does, says, textsOf }: Call): string[] => {
  // `EXPLAIN ANALYZE` runs its statement, but a plain look does not.
  if (does(`${LOOKS}|save|format`)) return [];
  const client = says('mysql|mariadb|planetscale|bigquery|clickhouse') ? 'mysql' : 'psql';
  const queries = textsOf('query|queries|statements?').filter(
    (text) => says(DATABASE) || does('migrations?') || SURELY_SQL.test(text),
  );
  return [...textsOf(String.raw`\w*sql|sql(?:query|statements?)`), ...queries].map(
    (sql) => `${client} <<< ${quoteForShell(sql)}`,
  );
};

// A server for one of these programs takes its arguments, or names its tools for its verbs.
const PROGRAM = oneOf('terraform|terragrunt|tofu|pulumi|helm|kubectl|prisma|docker|git|gcloud|az|aws');

const shellTextsOf = ({ words, does, says, valuesOf, textsOf }: Call): string[] => {
  if (does(LOOKS) || !does('exec|execute|run|call|commands?|shell|bash|terminal|process|cli|ssh|generic'))
    return [];
  const program = words.find((word) => PROGRAM.test(word));
  const args = textsOf('args|arguments');
  const texts = [
    ...valuesOf('(?:cli|shell)?command|cmd|commandline').map((value) =>
      Array.isArray(value) ? asCommand(value.map(String)) : String(value),
    ),
    ...textsOf(does('shell|bash|terminal|process') ? 'commands|script|input' : 'commands'),
  ];
  return (texts.length === 0 && program ? [''] : texts).flatMap((text) => {
    const line = `${text} ${asCommand(args)}`.trim();
    if (says('ssh|pods?|containers?|sandbox|remote') && !does('generic'))
      return [`ssh host ${quoteForShell(line)}`];
    return program && !line.startsWith(`${program} `) ? [`${program} ${line}`, line] : [line];
  });
};

const DELETES =
  'delete|drop|destroy|remove|purge|terminate|truncate|wipe|flush|clear|reset|teardown|uninstall';
// In `remove_user_from_project`, it is the user who goes.
const ENDS_OBJECT = oneOf('from|in|on|of|by|for|with|and');
const SAYS_NOTHING = oneOf(`${DELETES}|an?|the|all|tool|api|manage|write|v\\d+|async|permanently|force`);

const ONLY_LET_GO = oneOf(
  '(?:app|application|package|data|server|account|user|workspace|environment|project)s?',
);

const isEmpty = (value: unknown): boolean =>
  value === '{}' || (isRecord(value) && Object.keys(value).length === 0);

const deletionsOf = ({ words, does, says, valuesOf, textsOf }: Call): string[] => {
  if (does('list|get|describe|explain|validate') || valuesOf('dryrun').includes(true)) return [];
  if (does('many') && does('delete|update') && valuesOf('filter|query').every(isEmpty))
    return [`mongosh --eval 'db.collection.${does('delete') ? 'delete' : 'update'}Many({})'`];
  if (!does(DELETES)) return [];
  if (says('git') && does('reset')) return textsOf('mode').includes('hard') ? ['git reset --hard'] : [];
  if (says('helm') && does('uninstall')) return ['helm uninstall release'];
  if (says('prisma') && does('migrate')) return ['prisma migrate reset'];
  const [kind] = textsOf('kind|resourcetype');
  if (kind && says('kubectl|kubernetes|k8s|openshift|resources'))
    return [asCommand(['kubectl', 'delete', kind, ...textsOf('namespace').flatMap((name) => ['-n', name])])];
  const end = words.findIndex((word) => ENDS_OBJECT.test(word));
  const object = words.slice(0, end < 0 ? undefined : end).findLast((word) => !SAYS_NOTHING.test(word));
  // `terminate_app` only closes one, and `remove_package` takes a dependency out.
  if (!does('delete|destroy|drop|wipe') && ONLY_LET_GO.test(object ?? '')) return [];
  // A branch of a database holds rows, and a branch of a repository can be pushed again.
  const isDatabase = (object === 'branch' || !object) && (says(DATABASE) || valuesOf('branchid').length > 0);
  if (does('reset') && words.includes('parent')) return ['mcp-tool delete database'];
  // An index of a table can be built again, and that of a search service cannot.
  if (/^ind(?:ex|ices)$/.test(object ?? '') && says(DATABASE)) return [];
  return isDatabase || object ? [`mcp-tool delete ${isDatabase ? 'database' : object}`] : [];
};

const PATH_KEYS = '(?:file|relative|absolute|local|target)?paths?|pathinproject|file|filenames?';

/** Only a tool that names no repository, bucket or host of its own can mean a file of this machine. */
const isRemote = ({ valuesOf }: Call): boolean =>
  valuesOf('owner|repo|repository|projectid|bucket(?:name)?|host|sandboxid').length > 0;

type FileFields = { type: HookEvent['type']; [field: string]: unknown };

const fileEventsOf = (call: Call, root: string): FileFields[] => {
  const { does, valuesOf, textsOf } = call;
  const locate = (path: string): string => resolve(root, path.replace(/^~(?=\/|$)/, homedir));
  const paths = textsOf(PATH_KEYS).map(locate);
  const edits = valuesOf('edits').flat().filter(isRecord);
  const joined = (key: string, pattern: string): string =>
    [...edits.map((edit) => String(edit[key] ?? '')), ...textsOf(pattern)].join('\n');
  if (does('edit|replace|patch|append|insert'))
    return paths.map((path) => ({
      type: 'file:edit',
      path,
      oldContent: joined('oldText', 'old(?:string|text|str)|needle'),
      newContent: joined('newText', 'new(?:string|text|str)|repl|content|body'),
    }));
  const [content] = textsOf('contents?|text');
  if (content !== undefined && does('write|create|update|save|put'))
    return paths.map((path) => ({ type: 'file:write', path, content }));
  if (isRemote(call)) return [];
  const moved = does('move|rename') ? textsOf('source|destination').map(locate) : [];
  const command =
    moved.length === 2
      ? ['mv', ...moved]
      : does('delete|remove') && paths.length > 0 && ['rm', '-r', ...paths];
  if (command) return [{ type: 'shell:before', command: asCommand(command), cwd: root }];
  return does('read|cat|view|open|upload|attach|contents?|text|head|tail')
    ? paths.map((path) => ({ type: 'file:read', path }))
    : [];
};

/** .what = Gives the commands and file operations that an MCP call stands for. None of them is ever run. */
export const standInsOf = (event: HookEventOf<'mcp:before'>, root: string): HookEvent[] => {
  const call = readCall(event);
  const files = fileEventsOf(call, root);
  const cwd = resolve(root, call.textsOf('cwd|workdir|workingdir(?:ectory)?|repopath')[0] ?? '.');
  const commands = [
    ...queriesOf(call),
    ...shellTextsOf(call),
    ...(files.length > 0 ? [] : deletionsOf(call)),
  ];
  const { timestamp, metadata } = event;
  return [...commands.map((command) => ({ type: 'shell:before', command, cwd })), ...files].map(
    (fields) => ({ ...fields, timestamp, metadata }) as HookEvent,
  );
};
