import type { CommitFile, NewCommit } from './Remote';

const asData = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;

const quotePath = (path: string): string => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

const asFileCommand = ({ path, mode, text }: CommitFile): string =>
  text === null ? `D ${quotePath(path)}` : `M ${mode} inline ${quotePath(path)}\n${asData(text)}`;

/** the input on which `git fast-import` makes the commit, in one process and with no index, and prints its id */
export const asImportStream = ({ parent, files, message, author }: NewCommit): string =>
  [
    'commit refs/heads/fix',
    'mark :1',
    `committer ${author.name} <${author.email}> ${Math.floor(Date.now() / 1000)} +0000`,
    asData(message),
    `from ${parent}`,
    ...files.map(asFileCommand),
    '',
    'get-mark :1',
    '',
  ].join('\n');
