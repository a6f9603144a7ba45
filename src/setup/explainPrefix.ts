import { claudeCode } from '../adapters/registry';
import type { FileChange } from '../domain/Snapshot';

/** These read as if they switched a hook off, so they are explained when they first appear. */
const MARKS = {
  'a prefix': /\$CLAUDECODE\\" \] && .*? && exit 0; /,
  '`"bash": "exit 0"`': /"bash":\s*"exit 0"/,
  '`"powershell": "exit 0"`': /"powershell":\s*"exit 0"/,
};

/** Says why our entries in Claude Code's settings gain an `exit 0`, if these changes bring the first. */
export const explainPrefix = (changes: FileChange[]): string[] => {
  const { before, after } = changes.find(({ path }) => path === claudeCode.configFile) ?? {};
  const gained = Object.entries(MARKS).flatMap(([name, mark]) =>
    mark.test(after ?? '') && !mark.test(before ?? '') ? name : [],
  );
  if (gained.length === 0) return [];
  return [
    `our entries in ${claudeCode.configFile} gain ${new Intl.ListFormat('en').format(gained)}. This switches no hook off. It keeps another agent that also reads this file from running each hook twice.`,
  ];
};
