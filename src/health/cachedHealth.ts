import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Health } from '../domain/Plan';
import { openFactsCache } from '../project/factsCache';
import type { Project } from '../project/Project';
import { ownCommand } from '../support/launcher';
import { ancestorsOf, findRepoTop, isWithin } from '../support/paths';
import { openStampedCache } from '../support/stampedCache';

/** The files that decide how git stores some scripts. */
const listAttributeFiles = (root: string, scripts: string[]): string[] => {
  const top = findRepoTop(root) ?? root;
  const folders = new Set(scripts.flatMap((script) => ancestorsOf(script).slice(1)));
  return [...folders]
    .filter((folder) => isWithin(folder, top))
    .map((folder) => join(folder, '.gitattributes'));
};

/**
 * .what = The health of a folder, from the cache while every file behind it is unchanged.
 * .why = To start git and load the shell parser takes longer than the rest of a check.
 * .note = `startedAt` is the time before the first file of the project was read.
 */
export const judgeFolderHealth = async (project: Project, startedAt: number): Promise<Health> => {
  const { root, settings, options, agents } = project;
  const roles = project.roles.map(({ author, source, hooks }) => [author, source, hooks]);
  const key = [roles, agents.map(({ id }) => id), options.brains, settings.allowBroken, settings.strict];
  const cache = openStampedCache<Health>({ root, name: 'health', key: [key, ownCommand()] });
  const cached = cache.read();
  if (cached) return cached;

  const { examineHooks, judgeExamined } = await import('./judgeHealth');
  const examination = await examineHooks(project, openFactsCache({ root, name: 'facts' }));
  const health = await judgeExamined(project, examination);
  const paths = Array.from(examination.scripts.keys(), (path) => resolve(root, path));
  // A new file in another letter case turns a suspect hook into a broken one.
  const aroundAbsent = new Set(
    paths.flatMap((path) =>
      existsSync(path) ? [] : ancestorsOf(path).filter((each) => isWithin(each, root)),
    ),
  );
  const files = [
    ...[...project.listAsked(), ...examination.installed].map((path) => resolve(root, path)),
    ...paths,
    ...aroundAbsent,
    ...listAttributeFiles(root, paths),
  ];
  // Failures are not cached: the fix may be in any file.
  if (health.broken.length === 0) cache.write({ value: health, files, startedAt });
  return health;
};
