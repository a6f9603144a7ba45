import { type Finding, type Notice, PROBLEM_OF_KIND } from '../../domain/Finding';
import { isRecord } from '../../domain/isRecord';
import type { JsonEdit } from '../../domain/json/editJson';
import { doubtAt, type JsonDocument } from '../../domain/json/JsonDocument';

// returns the agent's shell to the root after each command, and hooks run where the shell is
const ANCHOR = 'CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR';

/** keeps relative commands working after the agent's `cd`; a value that the user has set is respected */
export const planAnchor = (
  document: JsonDocument,
): { findings?: Finding[]; notices?: Notice[]; edits?: JsonEdit[] } => {
  const { env = {} } = document.value;
  if (!isRecord(env)) throw doubtAt({ document, path: ['env'], problem: 'must be an object' });
  if (/^(1|true|yes|on)$/i.test(String(env[ANCHOR]).trim())) return {};

  const path = ['env', ANCHOR];
  const where = { file: document.file, line: document.lineOf(path) };
  const problem = PROBLEM_OF_KIND.unanchored;
  if (ANCHOR in env)
    return { notices: [{ kind: 'config', message: `${ANCHOR} is off: ${problem}`, ...where }] };
  return {
    findings: [{ kind: 'unanchored', author: null, ...where, event: null, command: null, problem }],
    edits: [{ set: path, value: '1' }],
  };
};
