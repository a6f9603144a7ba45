import { parse } from 'smol-toml';
import { valueAt } from '../adapters/table/HookTable';
import { type JsonDocument, type JsonPath, parseJsonDocument } from '../support/JsonDocument';
import { indexLines } from '../support/text';

/** The document cannot be edited. The parser keeps no positions, so a value's line is the first that has its command or its key. */
export const parseToml = ({ file, text }: { file: string; text: string }): JsonDocument => {
  const lineOf = (path: JsonPath): number | null => {
    const command = valueAt(document, [...path, 'command']);
    const at =
      typeof command === 'string'
        ? text.indexOf(command.split(/["\\\n]/).reduce((a, b) => (b.length > a.length ? b : a)))
        : text.search(new RegExp(`\\b${String(path.at(-1)).replace(/\W/g, '.')}\\s*=`));
    return at < 0 ? null : indexLines(text).lineAt(at);
  };
  const value = parse(text.replace(/^\uFEFF/, ''));
  const document = { ...parseJsonDocument({ file, text: null }), original: text, text, value, lineOf };
  return document;
};
