import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

// The command's record is among the last in the transcript, but it holds all of the output.
const TAIL_BYTES = 2_000_000;

const readTail = (file: string): Buffer => {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const tail = Buffer.allocUnsafe(Math.min(size, TAIL_BYTES));
    return tail.subarray(0, readSync(descriptor, tail, { position: size - tail.length }));
  } finally {
    closeSync(descriptor);
  }
};

/** Codex tells a hook no exit code, but has usually written it into the transcript by then. */
export const readExitCode = ({
  transcript_path: file,
  tool_use_id: id,
}: Record<string, unknown>): number | undefined => {
  try {
    const tail = readTail(file as string);
    const at = tail.lastIndexOf(`"type":"CommandExecution","id":${JSON.stringify(id)}`);
    return at < 0
      ? undefined
      : (JSON.parse(tail.toString('utf8', tail.lastIndexOf('\n', at) + 1, tail.indexOf('\n', at))).payload
          .item.exit_code ?? undefined);
  } catch {
    // A session may keep no transcript, and its format is Codex's to change.
    return undefined;
  }
};
