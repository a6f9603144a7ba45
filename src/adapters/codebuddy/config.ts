import { RUN } from '../shared/runtimeCommand';
import { asAnchored, commandEntry, orExit2, runtimeTable } from '../shared/runtimeTable';

export const codebuddyConfig = runtimeTable({
  file: '.codebuddy/settings.json',
  base: ['hooks'],
  shape: 'grouped',
  allowsComments: true,
  allowsTrailingCommas: true,
  // it runs hooks in Git Bash on Windows, so this word holds there too
  locate: () => `"$CODEBUDDY_PROJECT_DIR/${RUN}"`,
  matcherOf: asAnchored,
  entryOf: (input) => commandEntry({ ...input, command: orExit2(input) }),
});
