import { inlineCodeOf } from '../../../shell/interpreters';
import { readArgs } from '../../../shell/readArgs';
import { resolveIn } from '../../../shell/Scope';
import type { ProgramCall, Trace } from '../../../shell/Trace';
import { isForTests } from '../programs/rules';
import type { Danger } from './Danger';
import { isOnScratchDatabase, TEST_DATABASE, withoutScratch } from './scratchData';

const DATA_LOSS: Danger = {
  does: 'drops or empties part of a database',
  instead: 'Write a migration, or choose rows with WHERE',
};
const EVERY_ROW: Danger = {
  does: 'changes or deletes every row of a table',
  instead: 'Choose the rows with a condition',
  asks: true,
};

const SQL_CLIENT =
  /^(?:psql|pgcli|mysql|mysqlsh|mariadb|mycli|sqlite3?|litecli|duckdb|sqlcmd|mssql-cli|sqlplus|isql|usql|clickhouse(?:-client)?|cockroach|cqlsh|snowsql|bq|trino|presto|beeline|hive|spark-sql|turso|wrangler|prisma|supabase|invoke-sqlcmd|snow|influx|pscale|dolt|ysqlsh|sqlite-utils)$/;
const NAMES_MIGRATION = /^(?:prisma|supabase|wrangler d1) migrat/;
// These are database clients only under one of their verbs.
const HAS_CLIENT =
  /^(?:manage\.py|django-admin|rails|heroku|wp|drush|console|artisan|aws|gcloud|fly|flyctl|railway)$/;
const CLIENT_VERB =
  /^(?:dbshell|dbconsole|pg:psql|db|sql:query|sqlq|d\w+:(?:run-sql|query:sql)|connect|execute-(?:sql|statement))$/;

// This matches strings, quoted names and comments. An unclosed one runs to the end, which keeps the search linear.
const NOT_CODE = /'[^']*'?|"[^"]*"?|`[^`]*`?|--[^\n]*|\/\*(?!!)[\s\S]*?(?:\*\/|$)/g;
const NOT_CODE_WITH_HASH = new RegExp(`${NOT_CODE.source}|# [^\\n]*`, 'g');
// Elsewhere, as in psql, `#` is an operator.
const HASH_COMMENTS = /^(?:mysql|mariadb|mycli|bq|clickhouse|dolt|pscale)/;
// In standard SQL, a backslash in a string is only a backslash.
const STANDARD_STRINGS = /^(?:psql|pgcli|sqlite3?|litecli|duckdb|sqlcmd|sqlplus)$/;
const DESTRUCTIVE = [
  // These hold no rows, and are routinely dropped to be made again.
  /^drop (?!(?:temp(?:orary)?|prepare|index|trigger|policy|function|procedure) (?!.* cascade))\w+ \S/,
  /^truncate [^ (]/,
  /^alter table .* drop (?!(?:constraint|default|not null|index|key|foreign|primary|check|identity|expression)\b)/,
  /^delete from (?!.*\b(?:where|limit|using)\b)/,
];

// A condition that every row meets counts as no condition.
const ALL_ROWS =
  /^(?:(?:update (?=.* set )|delete from )(?!.*\b(?:where|limit|join)\b)|(?:update|delete from) .* where (?:1 ?= ?1|true|1)$)/;

/** The `WHERE` of a subquery, or of a `WITH` clause, does not choose the statement's rows. */
const isOnAllRows = (statement: string): boolean => {
  let depth = 0;
  const outer = statement.replace(/[()]|[^()]+/g, (part) => {
    depth += Number(part === '(') - Number(part === ')');
    return depth > 0 ? '' : part;
  });
  return ALL_ROWS.test(outer.replace(/^with .*?\) ?(?=update |delete )/, ''));
};

const statementsOf = (sql: string, client: string): string[] =>
  (STANDARD_STRINGS.test(client) ? sql : sql.replaceAll(String.raw`\'`, "''"))
    .replace(HASH_COMMENTS.test(client) ? NOT_CODE_WITH_HASH : NOT_CODE, (text) =>
      /^[-/#]/.test(text) ? ' ' : TEST_DATABASE.test(text.slice(1, -1)) ? ` ${text.slice(1, -1)} ` : ' _ ',
    )
    .toLowerCase()
    // A client's own commands end with their line.
    .replace(/^[\\.][^\n;]*|^go$|\/\*!\d*|\$\w{0,30}\$|\b(?:begin|then|loop)\b/gm, ';')
    .split(';')
    .map((statement) =>
      statement
        .trim()
        .replace(/\s+/g, ' ')
        .replace(/^if .{0,200}? (?=drop )/, ''),
    );

const isDestructive = (statement: string): boolean => DESTRUCTIVE.some((pattern) => pattern.test(statement));

/** Any argument may be the query, bare or glued to its option, or name a file that the command has just written. */
const queriesOf = ({ args, stdin, cwd }: ProgramCall, { files }: Trace): string[] => [
  stdin,
  ...args.map((arg) => arg.replace(/^(?:--[\w-]+=|-[a-zA-Z]{0,3}?[ceqQ])/, '')),
  ...args.flatMap((arg) => files.get(resolveIn(cwd, arg.replace(/^--file=/, ''))) ?? []),
];

const redisVerbOf = (args: string[]): string =>
  readArgs(args, 'h p s a u r i n d t user pass sni cacert cacertdir cert key').operands.find(
    (word) => !/^(?:call|\S+:\d+)$/.test(word),
  ) ?? '';

const statementsGivenTo = (run: ProgramCall, trace: Trace): string[] => {
  const { name, args } = run;
  const isClient =
    // A migration's name is no query.
    (SQL_CLIENT.test(name) && !NAMES_MIGRATION.test([name, ...args.slice(0, 2)].join(' '))) ||
    (HAS_CLIENT.test(name) && args.some((arg) => CLIENT_VERB.test(arg)));
  return isClient && !args.includes(':memory:')
    ? queriesOf(run, trace).flatMap((sql) => statementsOf(sql, name))
    : [];
};

const dropsWithoutSql = ({ name, args, stdin }: ProgramCall): boolean => {
  if (name === 'dropdb')
    return readArgs(args, 'h p U host port username maintenance-db').operands.some(
      (database) => !TEST_DATABASE.test(database),
    );
  if (/^(?:mysql|mariadb-)admin$/.test(name)) return args.includes('drop');
  if (/^(?:redis|valkey|keydb)-cli$/.test(name) || args[0] === 'redis:cli')
    return (
      [redisVerbOf(args), ...stdin.split('\n')].some((text) => /^flush(?:all|db)\b/i.test(text)) ||
      // This deletes the keys that `KEYS *` lists.
      (/^(?:del|unlink)$/i.test(redisVerbOf(args)) && args.includes('*'))
    );
  return (
    /^mongo(?:sh)?$/.test(name) &&
    [...args, stdin].some((text) => /\.(?:dropDatabase|drop)\(|\.deleteMany\( ?\{ ?\} ?\)/.test(text))
  );
};

const RUNS_CODE =
  /^(?:(?:rails|manage\.py|django-admin|flask|artisan|mix) (?:runner|r|console|c|shell\w*|tinker|run)|mongo(?:sh)? .*|cypher-shell .*)$/;
const CALLS_ON_EVERY_ROW = [
  /\.(?:deleteMany|delete_many|updateMany)\( ?(?:\{ ?\} ?[,)]|\))|\bdb\.\w+\.remove\( ?\{ ?\} ?\)/,
  /\.(?:objects|object_versions)(?:\.all\(\))?\.delete\(|\.query(?:\(\w+\))?\.delete\(\)/,
  /\b[A-Z]\w*(?:\.all|\.unscoped)?\.(?:delete_all|destroy_all|update_all)\b/,
  /::truncate\(|\)->truncate\(|::query\(\)->delete\(|Schema::drop/,
  /\.(?:drop_all|dropDatabase|drop_database|flushall|flushdb|flushAll)\(|\.sync\( ?\{ ?force: ?true/,
  /Sidekiq::\w+\.(?:new(?:\([^)]{0,40}\))?\.clear|all\.each\(&:clear)|\.obliterate\(/,
  /\bMATCH \(\w+\) DETACH DELETE/i,
];
const QUERY_CALL =
  /\b(?:execute|executescript|exec|query|raw|statement|\$executeRaw\w*)\((?:text\()?\\?(["'`])(.{1,500}?)\\?\1/g;

/** Gives the code that an interpreter, or a framework's console, is given on the command line. */
const codeOf = (run: ProgramCall): string =>
  RUNS_CODE.test(`${run.name} ${run.args[0] ?? ''}`)
    ? [...run.args, run.stdin].join('\n')
    : inlineCodeOf(run);

const touchesEveryRow = (code: string): boolean =>
  !code.includes(':memory:') &&
  // A script that edits source files only quotes such calls.
  !/\.replace\(|\bwrite(?:_text|FileSync)?\(/.test(code) &&
  (CALLS_ON_EVERY_ROW.some((call) => call.test(code)) ||
    [...code.matchAll(QUERY_CALL)]
      .flatMap(([, , sql = '']) => statementsOf(sql, ''))
      .some((statement) => isDestructive(statement) || isOnAllRows(statement)));

/** .what = Gives the harm in what a database client, or inline code, is told to do. */
export const dangerOfQuery = (run: ProgramCall, trace: Trace): Danger | undefined => {
  const statements = statementsGivenTo(run, trace);
  if (isOnScratchDatabase(run, statements)) return undefined;
  if (dropsWithoutSql(run) || withoutScratch(statements).some(isDestructive)) return DATA_LOSS;
  const isSweeping = statements.some(isOnAllRows) || touchesEveryRow(codeOf(run));
  return isSweeping && !isForTests(run) ? EVERY_ROW : undefined;
};
