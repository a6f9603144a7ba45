import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { findCacheFile, readCacheFile, writeCacheFile } from '../../support/cache';
import { isSettled, stampOf } from '../../support/stamps';
import type { ChildFailure } from './answerParent';
import type { Loaded, LoadRequest } from './roleLoader';

interface CachedAnswer {
  key: string;
  answer: Loaded;
  stamps: string[];
}

// pnpm's hard links give two versions of a file the same stamp, so the target of a link counts too.
const isCurrent = ({ answer, stamps }: CachedAnswer): boolean =>
  answer.files.every((file, index) => stampOf(file) === stamps[index]) &&
  answer.links.every(([path, realPath]) => realpathSync.native(path) === realPath);

/**
 * .what = Gives the declarations in someone's code, from the cache while every file behind them is unchanged.
 * .why = Real role packages can take seconds to import.
 * .note = `realPath` is where the target really is. A link that points elsewhere leads to another package.
 */
export const loadDeclarations = async (input: {
  request: LoadRequest;
  realPath: string;
}): Promise<Loaded | ChildFailure> => {
  const { request, realPath } = input;
  const cacheFile = findCacheFile({
    root: request.root,
    name: `roles-${relative(request.root, realPath).slice(-70)}.json`,
  });
  // Another build of ours may read a declaration differently.
  const key = JSON.stringify([request, realPath, __dirname]);
  const cached = readCacheFile<CachedAnswer>(cacheFile);
  if (cached?.key === key && isCurrent(cached)) return cached.answer;

  const startedAt = Date.now();
  const answer = await (await import('./askChild')).askChild<Loaded>({ script: 'roleLoader.js', request });
  if ('files' in answer) {
    const stamps = answer.files.map(stampOf);
    if (answer.files.every((file) => isSettled(file, startedAt)))
      writeCacheFile(cacheFile, { key, answer, stamps });
  }
  return answer;
};
