import { sep } from 'node:path';
import { Script } from 'node:vm';
import { readCacheBytes, writeCacheBytes } from '../support/cache';

/** Gives the value of a module's script. `assemble` gives that script's text, and is slow. */
export type Evaluate = (id: string, assemble: () => string) => unknown;

// V8 keeps only the functions that have run, so a rewrite now and then adds those of other paths.
const REWRITE_CHANCE = 1 / 32;

/**
 * .what = keeps each script and V8's bytecode for it between runs, for as long as `build` stays the same
 * .why = unpacking and compiling take longer than the rest of a hook call. Node's own cache is absent in Node 20,
 *        and too slow in Node 24.
 */
export const keepBytecode = (input: { cacheFolder: string; name: string; build: string }): Evaluate => {
  const { cacheFolder, name, build } = input;
  const prefix = `${cacheFolder}${sep}code-${process.version}-${process.arch}-${name}-`;
  const writes: (() => void)[] = [];
  return (id, assemble) => {
    // The file holds the build, the text and the bytecode, with a zero byte after the first two.
    const file = prefix + encodeURIComponent(id);
    const kept = readCacheBytes(file);
    const start = build.length + 1;
    const end = kept?.toString('utf8', 0, start) === `${build}\0` ? kept.indexOf(0, start) : -1;
    const cachedData = end < 0 ? undefined : kept?.subarray(end + 1);
    const text = (cachedData && kept?.toString('utf8', start, end)) ?? assemble();
    const script = new Script(text, { cachedData });
    if (!cachedData || script.cachedDataRejected || Math.random() < REWRITE_CHANCE) {
      if (writes.length === 0)
        process.on('exit', () => {
          for (const write of writes) write();
        });
      writes.push(() =>
        writeCacheBytes(file, Buffer.concat([Buffer.from(`${build}\0${text}\0`), script.createCachedData()])),
      );
    }
    return script.runInThisContext();
  };
};
