import type { DeclaredCommand } from '../../domain/DeclaredRole';
import { drift, MESSAGE_OF_DRIFT, notice, type Problem } from '../../domain/Problem';
import { isRecord } from '../../domain/values';
import { dependsOnFolder } from '../../shell/dependsOnFolder';
import type { JsonEdit } from '../../support/editJson';
import { errorAt, type JsonDocument } from '../../support/JsonDocument';

/** This key returns the agent's shell to the root after each command. Hooks run where that shell is. */
export const ANCHOR = 'CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR';

const isAnchored = (env: unknown): boolean =>
  isRecord(env) && /^(1|true|yes|on)$/i.test(String(env[ANCHOR]).trim());

/** The shell stays at the root under that key, and where the team denies `cd` altogether. */
export const staysAtRoot = ({ env, permissions }: Record<string, unknown>): boolean =>
  isAnchored(env) ||
  (isRecord(permissions) &&
    [permissions.deny].flat().some((rule) => /^Bash(\(cd[: ]?\*\))?$/.test(String(rule))));

/** Sets the key where a command depends on its folder. People want `cd` to persist, so no other project gets it, and a user's value is respected. */
export const planAnchor = (input: {
  document: JsonDocument;
  hooks: DeclaredCommand[];
  /** The key's absence is a notice, and no drift. */
  isOnlyAdvised?: boolean;
}): { findings?: Problem[]; notices?: Problem[]; edits?: JsonEdit[] } => {
  const { document } = input;
  const { env = {} } = document.value;
  if (isAnchored(env)) return {};
  if (!dependsOnFolder(input.hooks)) return {};
  if (!isRecord(env)) throw errorAt({ document, path: ['env'], problem: 'must be an object' });

  const path = ['env', ANCHOR];
  const where = { file: document.file, line: document.lineOf(path) };

  if (ANCHOR in env || input.isOnlyAdvised) {
    const message = `${ANCHOR} is off: ${MESSAGE_OF_DRIFT.unanchored}. Set it to "1" under "env".`;
    return { notices: [notice('anchor-off', message, where)] };
  }
  const message = `a command depends on its folder, so sync sets ${ANCHOR}: the agent's \`cd\` then lasts for one command`;
  return {
    notices: [notice('anchor-set', message, where)],
    findings: [drift('unanchored', where)],
    edits: [{ set: path, value: '1' }],
  };
};
