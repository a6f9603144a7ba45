import { MAX_FILE_BYTES } from '../../domain/limits';
import { findSecrets } from '../secrets/findSecrets';
import { type AllowList, isAllowedPath, matchesEntry } from './allowList';
import { currentTextOf } from './currentTextOf';
import type { Finding } from './defineGuard';

const lineAt = (text: string, index: number): number => {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line++;
  return line;
};

interface Input {
  path: string;
  content: string;
  /** An edit takes out this text. Without it, the whole file is replaced. */
  replaced?: string;
  allow: AllowList;
  allowIn: AllowList;
}

/** .what = Refuses a text that adds a secret to the file. The reason quotes none of the input. */
export const judgeContent = async (
  { path, content, replaced, allow, allowIn }: Input,
  root: string,
): Promise<Finding | undefined> => {
  if (isAllowedPath({ path, allow: allowIn }, root)) return undefined;
  if (content.length > MAX_FILE_BYTES)
    return {
      blocked: true,
      rule: 'too much text',
      reason: `Refused: the text is over ${MAX_FILE_BYTES / 2 ** 20} MB, too much to scan for secrets. Write it in parts, or have a program generate it.`,
    };

  const found = await findSecrets(content);
  if (found.length === 0) return undefined;
  const present = new Set((await findSecrets(replaced ?? currentTextOf(path))).map(({ value }) => value));
  const added = found.find(
    ({ value }) => !present.has(value) && !allow.some((entry) => matchesEntry(entry, value)),
  );
  if (!added) return undefined;
  const reason = [
    `Refused: line ${lineAt(content, added.index)} of the new text holds ${added.kind}, and a secret in a file ends up in git.`,
    'Read it from an environment variable, or write a placeholder such as YOUR_KEY_HERE.',
  ].join(' ');
  return { blocked: true, rule: `writes ${added.kind}`, reason };
};
