import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RUNTIME_FOLDER } from '../../domain/Lock';
import { findLauncher, ownCommand } from '../../support/launcher';

/** Says how a person starts `undo` or `allow` in a project. The committed runtime needs nothing installed. */
export const ownCommandOf = (root: string): string =>
  findLauncher(root) ??
  (existsSync(join(root, RUNTIME_FOLDER, 'run')) ? `node ${RUNTIME_FOLDER}/run` : ownCommand());
