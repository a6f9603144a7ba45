import { asList, orExit2, runtimeTable } from '../shared/runtimeTable';

// Its IDE takes any failure for a refusal. Only Node can test for the runtime in a way that both sh and cmd.exe read.
const NODE_IF_PRESENT = `node -e "fs.existsSync(process.argv[1]) && require('module').runMain(path.resolve(process.argv[1]))"`;

export const kiroConfig = runtimeTable({
  file: '.kiro/hooks/rhachet-hooks.json',
  isOwnFile: true,
  signFolder: { path: '.kiro/hooks', holds: /\.json$/ },
  header: { version: 'v1' },
  base: ['hooks'],
  shape: 'list',
  matcherOf: asList,
  entryOf: (input) => ({
    name: `rhachet-hooks ${input.nativeEvent}`,
    trigger: input.nativeEvent,
    action: {
      type: 'command',
      command: input.failsOpen ? input.command.replace('node', NODE_IF_PRESENT) : orExit2(input),
    },
    timeout: input.seconds,
  }),
});
