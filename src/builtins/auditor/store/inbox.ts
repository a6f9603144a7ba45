import { join } from 'node:path';
import { codeOf } from '../../../domain/errors';
import type { AgentRunContext } from '../AgentRunContext';
import {
  isAbandoned,
  listFiles,
  makeAuditFolder,
  makeProjectFolder,
  newId,
  PROJECT_FOLDER,
  readJsonLines,
  removeFile,
  takeFile,
  writePrivateFile,
} from './files';

// A sandbox such as Codex's keeps .git read-only for the agent's commands, though not for its hooks.
// So `after-message` leaves its step among the project's files, and the next hook passes it on.

/** `file` holds the step until it is in the trail. */
export interface WaitingStep {
  file: string;
  step: AgentRunContext;
}

const makeInbox = (root: string): string => makeProjectFolder(root, 'inbox');

export const isTrailReadOnly = (root: string): boolean => {
  try {
    // Only a real write tells, since access(2) knows nothing of Landlock or of Windows' access lists.
    const probe = join(makeAuditFolder(root), `${newId()}.probe`);
    writePrivateFile(probe, '');
    removeFile(probe);
    return false;
  } catch (error) {
    return ['EROFS', 'EACCES', 'EPERM'].includes(codeOf(error) ?? '');
  }
};

export const leaveInInbox = ({ root, step }: { root: string; step: AgentRunContext }): void =>
  writePrivateFile(join(makeInbox(root), `${newId()}.json`), JSON.stringify(step));

/** The oldest comes first. */
export const takeFromInbox = (root: string): WaitingStep[] => {
  const waiting = listFiles(join(root, PROJECT_FOLDER, 'inbox'), /\.(json|taken)$/).filter(
    (file) => file.endsWith('.json') || isAbandoned(file),
  );
  if (waiting.length > 0) makeInbox(root);
  return waiting
    .flatMap((file) => takeFile(file, '.taken') ?? [])
    .flatMap((file) => readJsonLines<AgentRunContext>(file).map((step) => ({ file, step })));
};
