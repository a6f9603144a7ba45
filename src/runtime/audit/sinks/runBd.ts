import { codeOf, DoubtError } from '../../../domain/errors';
import { parseJsonLine } from '../store/jsonLines';
import { runProgram } from './runProgram';

/** runs a `bd` command and gives its stdout; each value is joined to its flag, so none can pass for a flag */
export const runBd = async (
  input: { words: string[]; flags: Record<string, string | undefined> },
  context: { cwd: string; signal: AbortSignal },
): Promise<string> => {
  const flags = Object.entries(input.flags).flatMap(([name, value]) =>
    // no system passes a NUL in an argument
    value === undefined ? [] : `--${name}=${value.replaceAll('\0', ' ')}`,
  );
  const args = [...input.words, ...flags, '--json'];
  const { ok, stdout, stderr } = await runProgram({ program: 'bd', args, ...context }).catch((error) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    throw new DoubtError('there is no bd on the PATH', { mend: 'install Beads, and run `bd init`' });
  });
  if (ok) return stdout;
  const cause = parseJsonLine(stdout)?.error ?? parseJsonLine(stderr)?.error ?? (stderr || stdout).trim();
  throw new Error(`bd ${input.words[0]} failed: ${cause}`);
};
