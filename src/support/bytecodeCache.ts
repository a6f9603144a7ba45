import { readFileSync } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { Script } from 'node:vm';
import { findCacheFile, readCacheBytes, writeCacheBytes } from './cache';

// V8 keeps only the functions that have run, so a rewrite now and then adds those of other paths
const REWRITE_CHANCE = 1 / 32;

// a `Script` cannot call it
const DYNAMIC_IMPORT = /(?<![.\w]|async )import\(/;

/** null for a bundle that Node must load itself */
const compile = (file: string, cacheFile: string): Script | null => {
  const source = readFileSync(file);
  const kept = readCacheBytes(cacheFile);
  // the whole source is the key, as V8 itself compares only its length
  const cachedData = kept?.subarray(0, source.length).equals(source)
    ? kept.subarray(source.length)
    : undefined;
  const text = source.toString();
  if (!cachedData && DYNAMIC_IMPORT.test(text)) return null;
  const script = new Script(`(function(exports,require,module,__filename,__dirname){${text}\n})`, {
    filename: file,
    cachedData,
  });
  if (!cachedData || script.cachedDataRejected || Math.random() < REWRITE_CHANCE)
    process.on('exit', () => writeCacheBytes(cacheFile, Buffer.concat([source, script.createCachedData()])));
  return script;
};

/**
 * .what = keeps V8's bytecode of the bundles in and below a folder between runs
 * .why = compiling them is half of what a hook adds to Node's start-up. Node 20 has no cache of its own, and with that of
 *        Node 24 the speed goals are missed: see docs/speed.md.
 */
export const cacheBytecode = (folder: string): void => {
  const caches = dirname(findCacheFile({ root: dirname(folder), name: 'code' }));
  const prefix = `${caches}${sep}code-${process.version}-${process.arch}-`;
  const loadAsUsual = require.extensions['.js'];
  require.extensions['.js'] = (module, file) => {
    const script = file.startsWith(folder + sep) && compile(file, prefix + basename(file));
    if (!script) return loadAsUsual(module, file);
    return script.runInThisContext()(
      module.exports,
      Object.assign(module.require.bind(module), { extensions: require.extensions }),
      module,
      file,
      dirname(file),
    );
  };
};
