import { readArgs } from '../../shell/readArgs';
import { resolveIn } from '../../shell/Scope';
import type { ProgramCall, Trace } from '../../shell/Trace';
import type { Danger } from './Danger';

const DATA_LOSS: Danger = {
  does: 'drops or empties part of a database, which cannot be undone',
  instead: 'Write the change as a migration for the user to review, or delete chosen rows with WHERE',
};

const SQL_CLIENT =
  /^(?:psql|pgcli|mysql|mysqlsh|mariadb|mycli|sqlite3?|litecli|duckdb|sqlcmd|mssql-cli|sqlplus|isql|usql|clickhouse(?:-client)?|cockroach|cqlsh|snowsql|bq|trino|presto|beeline|hive|spark-sql|turso|wrangler|prisma|supabase)$/;
const NAMES_MIGRATION = /^(?:prisma|supabase|wrangler d1) migrat/;
const CLIENT_VERB = /^(?:dbshell|dbconsole|pg:psql)$/;

// strings, quoted names and comments; one that is never closed runs to the end, which keeps the search linear
const NOT_CODE = /'[^']*'?|"[^"]*"?|`[^`]*`?|--[^\n]*|# [^\n]*|\/\*(?!!)[\s\S]*?(?:\*\/|$)/g;
// in standard SQL, a backslash in a string is only a backslash
const STANDARD_STRINGS = /^(?:psql|pgcli|sqlite3?|litecli|duckdb|sqlcmd|sqlplus)$/;
const DESTRUCTIVE = [
  // these hold no rows, and are routinely dropped to be made again
  /^drop (?!(?:temp(?:orary)?|prepare|index|trigger|policy|function|procedure) (?!.* cascade))\w+ \S/,
  /^truncate [^ (]/,
  /^alter table .* drop (?!(?:constraint|default|not null|index|key|foreign|primary|check|identity|expression)\b)/,
  /^delete from (?!.*\b(?:where|limit|using)\b)/,
];

const destroysData = (sql: string, client: string): boolean =>
  (STANDARD_STRINGS.test(client) ? sql : sql.replaceAll(String.raw`\'`, "''"))
    .replace(NOT_CODE, (text) => (/^[-/#]/.test(text) ? ' ' : ' _ '))
    .toLowerCase()
    // a client's own commands end with their line
    .replace(/^[\\.][^\n;]*|^go$|\/\*!\d*|\$\w{0,30}\$|\b(?:begin|then|loop)\b/gm, ';')
    .split(';')
    .map((statement) =>
      statement
        .trim()
        .replace(/\s+/g, ' ')
        .replace(/^if .{0,200}? (?=drop )/, ''),
    )
    .some((statement) => DESTRUCTIVE.some((pattern) => pattern.test(statement)));

/** any argument may be the query, bare or glued to its option, or name a file that the command has just written */
const queriesOf = ({ args, stdin, cwd }: ProgramCall, { files }: Trace): string[] => [
  stdin,
  ...args.map((arg) => arg.replace(/^(?:--[\w-]+=|-[a-zA-Z]{0,3}?[ceqQ])/, '')),
  ...args.flatMap((arg) => files.get(resolveIn(cwd, arg.replace(/^--file=/, ''))) ?? []),
];

const redisVerbOf = (args: string[]): string =>
  readArgs(args, 'h p s a u r i n d t user pass sni cacert cacertdir cert key').operands.find(
    (word) => !/^(?:call|\S+:\d+)$/.test(word),
  ) ?? '';

const losesData = (run: ProgramCall, trace: Trace): boolean => {
  const { name, args, stdin } = run;
  if (name === 'dropdb') return args.some((arg) => arg[0] !== '-');
  if (/^(?:mysql|mariadb-)admin$/.test(name)) return args.includes('drop');
  if (/^(?:redis|valkey)-cli$/.test(name))
    return [redisVerbOf(args), ...stdin.split('\n')].some((text) => /^flush(?:all|db)\b/i.test(text));
  if (/^mongo(?:sh)?$/.test(name))
    return [...args, stdin].some((text) => /\.(?:dropDatabase|drop)\(|\.deleteMany\( ?\{ ?\} ?\)/.test(text));
  const isClient =
    // a migration's name is no query
    (SQL_CLIENT.test(name) && !NAMES_MIGRATION.test([name, ...args.slice(0, 2)].join(' '))) ||
    (/^(?:python[\d.]*|manage\.py|django-admin|rails|heroku)$/.test(name) &&
      args.some((arg) => CLIENT_VERB.test(arg)));
  return (
    isClient && !args.includes(':memory:') && queriesOf(run, trace).some((sql) => destroysData(sql, name))
  );
};

/** .what = the harm in what a database client is told to do */
export const dangerOfQuery = (run: ProgramCall, trace: Trace): Danger | undefined =>
  losesData(run, trace) ? DATA_LOSS : undefined;
