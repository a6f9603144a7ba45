import { findProjectRoot } from '../domain/files/findProjectRoot';
import { openFolder } from '../domain/files/openFolder';
import type { SyncOptions } from '../domain/SyncOptions';
import type { Survey } from './Survey';
import { surveyProject } from './surveyProject';

/** the project around a folder, as it is on the disk */
export const surveyFolder = (options: SyncOptions & { cwd?: string }): Promise<Survey> =>
  surveyProject({ snapshot: openFolder({ root: findProjectRoot({ cwd: options.cwd ?? '.' }) }), options });
