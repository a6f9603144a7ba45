import { errorAt } from '../../support/JsonDocument';
import { commandEntry, runtimeTable } from '../shared/runtimeTable';

export const codexConfig = runtimeTable({
  file: '.codex/hooks.json',
  signs: ['.codex/config.toml'],
  base: ['hooks'],
  shape: 'grouped',
  rejectsBom: true,
  // it warns at each start of a longer timeout for this event
  entryOf: (input) => commandEntry(input.nativeEvent === 'SessionEnd' ? { ...input, seconds: 3 } : input),
  vet: (document) => {
    const stray = Object.keys(document.value).find((key) => key !== 'hooks' && key !== 'description');
    if (stray === undefined) return [];
    throw errorAt({
      document,
      path: [stray],
      problem: 'is not allowed at the top, so Codex discards the whole file',
    });
  },
});
