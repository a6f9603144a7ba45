import type { SettingsReader } from '../../domain/AgentConfig';
import { isRecord } from '../../domain/values';
import { dependsOnFolder } from '../../shell/dependsOnFolder';
import { editJson, type JsonEdit } from '../../support/editJson';
import type { JsonDocument } from '../../support/JsonDocument';
import { ANCHOR } from './anchor';
import { claimEntry } from './claimEntries';
import { asDeclaredCommand, readClaudeSettings } from './config';

const removeAnchor = ({ value: { env } }: JsonDocument): JsonEdit[] => {
  if (!isRecord(env) || env[ANCHOR] !== '1') return [];
  return [{ remove: Object.keys(env).length === 1 ? ['env'] : ['env', ANCHOR] }];
};

/** Rewrites some authors' entries as a person would have written them, and drops our `env` key unless they need it. */
export const handBackEntries = (input: {
  text: string;
  /** The settings from before the set-up. An `env` key that they had stays. */
  original: string | null;
  isHandedBack(author: string): boolean;
  readers: SettingsReader[];
  /** `failMode` has added a switch to the entries. */
  isClosed: boolean;
}): string => {
  const { document, entries } = readClaudeSettings(input.text);
  const added = [
    ...input.readers.flatMap(({ besidePrefix, insteadOfPrefix }) => [besidePrefix?.keys, insteadOfPrefix]),
    input.isClosed ? { onFailure: 'block' } : {},
  ].flatMap((keys) => Object.entries(keys ?? {}));

  const handedBack = entries.flatMap((entry) => {
    const claimed = claimEntry(entry);
    return claimed?.author && input.isHandedBack(claimed.author) ? claimed : [];
  });
  const edits = handedBack.flatMap((entry): JsonEdit[] => {
    const { path, value, command } = entry;
    const keys = Object.keys(value).filter(
      (key) => key === 'author' || added.some(([name, ours]) => name === key && ours === value[key]),
    );
    return [
      ...keys.map((key) => ({ remove: [...path, key] })),
      ...(value.command === command ? [] : [{ set: [...path, 'command'], value: command }]),
    ];
  });
  // A command that was hand-written before goes back to how it was. Any other has never run without the key.
  const needsAnchor = dependsOnFolder(
    handedBack
      .filter(({ command }) => !input.original?.includes(JSON.stringify(command)))
      .map(asDeclaredCommand),
  );
  const keepsAnchor = needsAnchor || input.original?.includes(ANCHOR);
  return editJson({ document, edits: edits.concat(keepsAnchor ? [] : removeAnchor(document)) });
};
