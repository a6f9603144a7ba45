// The first section of the committed archive, which the file `run` evaluates.
import { dirname } from 'node:path';
import { once } from '../domain/values';
import { findCacheFile, readCacheBytes, writeCacheBytes } from '../support/cache';
import { keepBytecode } from './bytecodeCache';
import { type Host, openModules } from './openModules';

declare const BUILD_ID: string;

interface Runtime {
  main(args: string[]): Promise<void>;
  plugin(agent: string): object;
}

/** Throws if the archive is damaged, which gzip's checksums show as it is unpacked. */
export const openArchive = (
  { bytes, ...host }: Host & { bytes: Buffer },
  { keepsBytecode }: { keepsBytecode: boolean },
): Runtime => {
  const unpack = once(() => process.getBuiltinModule('node:zlib').gunzipSync(bytes).toString());
  const modules = openModules(host, { name: 'runtime', readText: unpack });
  if (keepsBytecode) {
    // Comparing with the last archive that was sound is much quicker than loading zlib.
    const sound = findCacheFile({ root: dirname(dirname(host.file)), name: 'code-archive' });
    if (!readCacheBytes(sound)?.equals(bytes)) {
      unpack();
      writeCacheBytes(sound, bytes);
    }
    modules.evaluate = keepBytecode({ cacheFolder: dirname(sound), name: 'runtime', build: BUILD_ID });
  } else unpack();

  const loadAgent = (id: string): unknown => modules.load<{ wire: unknown }>(`agent/${id}`).wire;
  return {
    main: (args) => modules.load<{ main(...args: unknown[]): Promise<void> }>('main').main(args, loadAgent),
    plugin: (agent) => modules.load<{ plugin: object }>(`plugin/${agent}`).plugin,
  };
};
