import { readArgs } from './readArgs';
import { resolveIn } from './Scope';
import { sourcesIn } from './sources';
import type { ProgramCall, Source, Trace } from './Trace';

const CURL_DATA = 'd F data data-ascii data-binary data-urlencode json form';

/** Gives the files that make up a request's body. A dash stands for the program's input. */
const bodiesOf = ({ name, args }: ProgramCall): string[] => {
  if (name === 'curl') {
    const { valuesOf } = readArgs(args, `${CURL_DATA} T upload-file X H o u A e b c m w x E K`);
    return [
      ...valuesOf(CURL_DATA).flatMap(
        (value) => /^(?:[\w[\].-]*=?@|[\w[\].-]+=<)"?([^;"]+)/.exec(value)?.[1] ?? [],
      ),
      ...valuesOf('T upload-file'),
    ];
  }
  if (name === 'wget') return readArgs(args, 'post-file body-file').valuesOf('post-file body-file');
  if (/^(?:https?|xh)$/.test(name))
    return ['-', ...args.flatMap((arg) => /^[\w-]*:?=?@(.+)/.exec(arg)?.[1] ?? [])];
  return /^(?:nc|ncat|netcat|pastebinit|wgetpaste)$/.test(name) ? ['-'] : [];
};

/** .what = Gives the files whose text a program sends to a server. */
export const uploadsOf = (run: ProgramCall, trace: Trace): Source[] =>
  bodiesOf(run).flatMap((file) =>
    file === '-' ? sourcesIn(run.stdin, trace) : [{ path: resolveIn(run.cwd, file), isRemote: run.isRemote }],
  );
