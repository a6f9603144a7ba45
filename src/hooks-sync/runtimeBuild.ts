import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../domain/Agent';
import type { ConfigFiles } from '../domain/AgentConfig';
import { needsRuntime } from '../domain/AgentWire';
import { authorOfBuiltinRole } from '../domain/author';
import { type HooksByAuthor, isHandler } from '../domain/DeclaredRole';
import { RUNTIME_FOLDER } from '../domain/Lock';
import { once } from '../domain/values';

/** What a build says of its runtime. */
export interface RuntimeManifest {
  version: string;
  /** The files of each part: `core`, `handlers`, `if`, each built-in role and each agent. */
  parts: Record<string, string[]>;
  /** The SHA-256 of each file. */
  files: Record<string, string>;
}

export const runningBuild = once(() => {
  const read = (name: string): string => readFileSync(join(__dirname, 'runtime', name), 'utf8');
  return { manifest: JSON.parse(read('manifest')) as RuntimeManifest, digest: read('digest'), read };
});

/** The digest of the runtime that an installed package carries, or null if it carries none. */
export const installedDigestOf = (packageFolder: string): string | null => {
  const file = join(packageFolder, 'dist/runtime/digest');
  return existsSync(file) ? readFileSync(file, 'utf8') : null;
};

/** The parts of a runtime that these hooks need in these agents. */
export const partsFor = (hooks: HooksByAuthor, bound: Agent[]): string[] => [
  'core',
  ...bound.map(({ id }) => id),
  ...(Object.values(hooks).some((list) => list.some(isHandler)) ? ['handlers'] : []),
  ...(bound.some((agent) => needsRuntime(agent)) &&
  Object.values(hooks).some((list) => list.some((hook) => 'if' in hook))
    ? ['if']
    : []),
  ...['guard', 'permissions', 'auditor'].filter((role) => hooks[authorOfBuiltinRole(role)]?.length),
];

/** Reads the committed runtime's files. One that is not text reads as empty. */
export const readerOf =
  (files: ConfigFiles) =>
  (name: string): string | null => {
    try {
      return files.text(`${RUNTIME_FOLDER}/${name}`);
    } catch {
      return '';
    }
  };

const sha256 = (text: string | null): string =>
  process
    .getBuiltinModule('node:crypto')
    .createHash('sha256')
    .update(text ?? '')
    .digest('hex');

/** Tells whether the committed runtime has these parts, and matches the digest in the lock file. */
export const isIntact = (input: { files: ConfigFiles; digest: string; parts: string[] }): boolean => {
  const read = readerOf(input.files);
  if (sha256(read('manifest')) !== input.digest) return false;
  const { parts, files }: RuntimeManifest = JSON.parse(read('manifest') as string);
  return input.parts.every((part) => parts[part]?.every((name) => sha256(read(name)) === files[name]));
};
