import { MAX_DETAIL_LENGTH, summarize } from '../step/summarize';

// most commands have no sign of text on its way to a file, and are not worth loading the parser for
const MAY_HOLD_CONTENT =
  /<<|>(?!&| ?\/dev\/null)|\b(?:tee|sponge|dd|g?sed|perl|yq|apply|out-file)\b|write|append|dump|patch|-content/i;

export const summarizeCommand = async (command: string): Promise<string> =>
  summarize(
    MAY_HOLD_CONTENT.test(command) ? (await import('./omitContents')).omitContents(command) : command,
    MAX_DETAIL_LENGTH,
  );
