// Tests empty their own database all the time, and nothing is lost by it.
import { readArgs } from '../../../shell/readArgs';
import { resolveIn } from '../../../shell/Scope';
import { isUnknown, type ProgramCall } from '../../../shell/Trace';
import { isTemporary } from '../places';
import { isForTests } from '../programs/rules';

/** A table's name says less than a database's: `ab_test` may hold real rows. */
export const TEST_DATABASE = /^(?!.*(?:prod|prd|live))(?:test_\w{1,64}|\w{1,64}[_-]test\d*)$/;

/** .what = Leaves out the drop of a test database, of a temporary table, and of a view that is made again. */
export const withoutScratch = (statements: string[]): string[] => {
  const views = new Set(statements.map((statement) => /^create view ([a-z]\w*)/.exec(statement)?.[1]));
  const temporary = new Set<string>();
  return statements.filter((statement) => {
    const [, made] = /^create temp(?:orary)? table ([a-z]\w*)/.exec(statement) ?? [];
    if (made) temporary.add(made);
    const [, kind, name = ''] = /^drop (\w+) (?:if exists )?(\w+)(?: with \(force\))?$/.exec(statement) ?? [];
    // A second drop of the same name would reach a real table.
    if (kind === 'table') return !temporary.delete(name);
    return kind === 'view' ? !views.has(name) : !(kind === 'database' && TEST_DATABASE.test(name));
  });
};

const databaseOf = ({ name, args }: ProgramCall): string | undefined => {
  if (name === 'sqlite3') return args.find((arg) => arg[0] !== '-');
  if (!/^(?:psql|mysql|mariadb)$/.test(name)) return undefined;
  const { operands, valuesOf } =
    name === 'psql'
      ? readArgs(args, 'h p U c f v d o host port username command file set variable dbname')
      : // MySQL's password is joined to its option.
        readArgs(
          args.filter((arg) => !arg.startsWith('-p')),
          'h P u e S D host port user execute socket database',
        );
  return valuesOf('d D dbname database')[0] ?? operands[0];
};

// These reach past the database that the client has opened.
const LEAVES = /^(?:use|attach|drop database) |^drop schema (?!(?:if exists )?public\b)|\w ?\. ?\w/;

/** .what = Tells whether a client opens a test database or a temporary file, and its statements stay there. */
export const isOnScratchDatabase = (run: ProgramCall, statements: string[]): boolean => {
  const database = databaseOf(run);
  if (
    !database ||
    statements.some(
      (statement) =>
        /^(?:use|attach|drop|truncate|delete|update|alter) /.test(statement) && LEAVES.test(statement),
    )
  )
    return false;
  if (/\\c(?:onnect)?\b|\.open\b/.test([...run.args, run.stdin].join('\n'))) return false;
  if (run.name === 'sqlite3' && !run.isRemote && isTemporary(resolveIn(run.cwd, database), run.root))
    return true;
  // Only the names of the variables tell what `$TEST_DATABASE_URL` stands for.
  if (database.length === 1 && isUnknown(database))
    return (
      (run.environment.at(-1) ?? '').split(' ').every((name) => name.includes('TEST')) && isForTests(run)
    );
  const name = database.replace(/^.*\/|\?.*|\.(?:db|sqlite3?)$/g, '');
  return (TEST_DATABASE.test(name) || (name === 'test' && run.name === 'sqlite3')) && isForTests(run);
};
