import { findProjectRoot } from '../domain/files/findProjectRoot';
import { openFolder } from '../domain/files/openFolder';
import type { Survey, SyncOptions } from '../hooks-sync/Survey';
import { surveyProject } from '../hooks-sync/surveyProject';

export const SHARED_FLAGS = {
  cwd: 'text',
  roles: 'list',
  brains: 'list',
  prune: 'switch',
  json: 'switch',
} as const;

/** the project that the shared flags point at, as it is on the disk */
export const surveyFolder = (options: SyncOptions & { cwd?: string }): Promise<Survey> =>
  surveyProject({ snapshot: openFolder({ root: findProjectRoot({ cwd: options.cwd ?? '.' }) }), options });
