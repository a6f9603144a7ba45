import { errorAt } from '../../support/JsonDocument';
import { fromAnyFolder } from '../shared/runtimeCommand';
import { commandEntry, runtimeTable } from '../shared/runtimeTable';
import { codex } from './codex';

export const codexConfig = runtimeTable({
  file: '.codex/hooks.json',
  signs: ['.codex/config.toml'],
  base: ['hooks'],
  shape: 'grouped',
  rejectsBom: true,
  locate: fromAnyFolder,
  // so its entries have no matcher, which would change with the roles
  approval: 'each teammate approves it in /hooks',
  entryOf: (input) => ({
    // it warns at each start of a longer timeout for these events
    ...commandEntry(['SessionEnd', 'Interrupt'].includes(input.event) ? { ...input, seconds: 3 } : input),
    statusMessage: `rhachet-hooks: this project's ${input.nativeEvent} hooks`,
    // by default it cuts an entry's context at about 2,500 tokens
    ...(codex.capabilities.contextEvents.includes(input.event) && { additionalContextLimit: 0 }),
    ...(input.failsClosed && { onFailure: 'block' }),
  }),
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
