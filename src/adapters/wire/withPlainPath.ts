import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { asRecord, asText, type ToolSpec } from './tools';

const toPlainPath = (path: string): string =>
  path.startsWith('file://') ? fileURLToPath(path) : path.replace(/^~(?=$|[/\\])/, () => homedir());

/** A tool's `path` may start with `~` or be a file URL. Hooks get the plain path that it stands for. */
export const withPlainPath = (spec: ToolSpec): ToolSpec => ({
  ...spec,
  translate: (input) => {
    const path = asText(asRecord(input).path);
    return spec.translate(path ? { ...asRecord(input), path: toPlainPath(path) } : input);
  },
});
