import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Script } from 'node:vm';
import { findCacheFile, readCacheBytes, writeCacheBytes } from '../support/cache';

// the bundler ends each file that may be kept with a hash of it, as V8 itself compares only the length of the source
const HASH_LENGTH = 16;

// V8 keeps only the functions that have run, so a rewrite now and then adds those of other paths
const REWRITE_CHANCE = 1 / 32;

const compile = (file: string, source: string): Script => {
  const cacheFile = findCacheFile({
    root: dirname(__dirname),
    name: `code-${process.version}-${basename(file, '.js')}`,
  });
  const hash = Buffer.from(source.slice(-HASH_LENGTH));
  const kept = readCacheBytes(cacheFile);
  const cachedData = kept?.subarray(0, HASH_LENGTH).equals(hash) ? kept.subarray(HASH_LENGTH) : undefined;
  const script = new Script(`(function(exports,require,module,__filename,__dirname){${source}\n})`, {
    filename: file,
    cachedData,
  });
  if (cacheFile && (!cachedData || script.cachedDataRejected || Math.random() < REWRITE_CHANCE))
    process.on('exit', () => writeCacheBytes(cacheFile, Buffer.concat([hash, script.createCachedData()])));
  return script;
};

/**
 * .what = keeps V8's bytecode of our own bundles between runs
 * .why = compiling them is half of what a hook adds to Node's start-up, and Node 20 has no `enableCompileCache`
 */
export const cacheCompiledBundles = (): void => {
  const loadAsUsual = require.extensions['.js'];
  require.extensions['.js'] = (module, file) => {
    const source = dirname(file) === __dirname ? readFileSync(file, 'utf8') : null;
    if (!source?.startsWith('//', source.length - HASH_LENGTH - 2)) return loadAsUsual(module, file);
    return compile(file, source).runInThisContext()(
      module.exports,
      module.require.bind(module),
      module,
      file,
      __dirname,
    );
  };
};
