import { symlinkSync } from 'node:fs';
import measured from '../fixtures/permission-rules.json' with { type: 'json' };
import type { TestProject } from './TestProject';

export type RuleStep =
  | { do: 'shell'; command: string }
  | { do: 'read'; path: string }
  | { do: 'write'; path: string; content: string };

/** what the real client did with each call: under the rules as `permissions.deny`, and as one hook's `if` each */
export const { rules: RULES, calls: CALLS } = measured as {
  rules: string[];
  calls: { step: RuleStep; isDenied: boolean; passesAnIf: boolean }[];
};

/** the files that the calls name; the programs that they name do not exist */
export const withRuleFiles = (project: TestProject): TestProject => {
  const files =
    'priv.txt sub/priv.txt secret/x sub/secret/x top.txt sub/top.txt docs/a.md docs/deep/a.md dot.txt sub/dot.txt ro.txt gen/keep';
  for (const file of files.split(' ')) project.write(file, 'x\n');
  symlinkSync('priv.txt', project.path('link.txt'));
  return project;
};
