import { join } from 'node:path';
import type { AgentHealth } from '../../domain/AgentHealth';
import { findRepoTop } from '../../support/paths';
import { countOf } from '../../support/text';
import { asRecord } from '../wire/tools';

/** the keys under which Codex keeps its approval of each entry */
const listApprovalKeys = (file: string, hooks: unknown): string[] =>
  Object.entries(asRecord(hooks)).flatMap(([event, groups]) =>
    Object.entries(Array.isArray(groups) ? groups : []).flatMap(([at, group]) =>
      Object.keys(asRecord(group).hooks ?? []).map(
        (index) => `${file}:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:${at}:${index}`,
      ),
    ),
  );

export const codexHealth: AgentHealth = {
  program: 'codex',
  files: [
    { path: '~/.codex/config.toml' },
    { path: '~/.codex/hooks.json' },
    { path: '.codex/config.toml' },
    { path: '.codex/hooks.json', rejectsBom: true, topKeys: ['hooks', 'description'] },
  ],
  tools: ['Bash', 'apply_patch', 'Write', 'Edit', 'Agent', 'spawn_agent', 'update_plan', 'view_image'],
  separators: '|',
  timeoutUnit: 'seconds',
  switches: [
    [['features', 'hooks'], false],
    [['features', 'codex_hooks'], false],
  ],
  readTrust: ({ root, mainRoot, read }) => {
    const { projects, hooks } = read('~/.codex/config.toml');
    // it records trust for the top of the main checkout, and approvals for that checkout's file
    const folders = [root, findRepoTop(mainRoot) ?? mainRoot];
    if (!folders.some((folder) => asRecord(asRecord(projects)[folder]).trust_level === 'trusted'))
      return 'start it here, trust the project, and approve each entry in /hooks';
    const approvals = asRecord(asRecord(hooks).state);
    const file = join(mainRoot, '.codex/hooks.json');
    const { length } = listApprovalKeys(file, read(file).hooks).filter(
      (key) => !asRecord(approvals[key]).trusted_hash || asRecord(approvals[key]).enabled === false,
    );
    return length > 0
      ? `approve ${countOf(length, 'hook')} in /hooks, which it skips in silence until then`
      : null;
  },
};
