import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Agent } from '../domain/Agent';
import type { ConfigFiles } from '../domain/AgentConfig';
import { needsRuntime } from '../domain/AgentWire';
import { authorOfBuiltinRole } from '../domain/author';
import { type HooksByAuthor, isHandler } from '../domain/DeclaredRole';
import { ARCHIVE_NAME, RUNTIME_FOLDER } from '../domain/Lock';
import { MAX_FILE_BYTES } from '../domain/limits';
import { once } from '../domain/values';
import { sha256 } from '../support/sha256';

/** What a build says of its runtime. */
export interface RuntimeManifest {
  version: string;
  /** The files and the archive's sections of each part: `core`, `handlers`, `if`, each built-in role and each agent. */
  parts: Record<string, string[]>;
  /** The SHA-256 of each file and section. */
  files: Record<string, string>;
}

const readBuilt = (name: string): Buffer => readFileSync(join(__dirname, 'runtime', name));

export const runningBuild = once(() => ({
  manifest: JSON.parse(readBuilt('manifest').toString()) as RuntimeManifest,
  digest: readBuilt('digest').toString(),
}));

/** The agents load the files `run` and `run-<agent>` by their paths. All else is a section of the archive. */
const isLoose = (name: string): boolean => /^run(-|$)/.test(name);

/** The texts of the running build's files for these parts, by name. The archive's is base64. */
export const packParts = (parts: string[]): Map<string, string> => {
  const { manifest } = runningBuild();
  const wanted = new Set(parts.flatMap((part) => manifest.parts[part] ?? []));
  const names = Object.keys(manifest.files).filter((name) => wanted.has(name));
  // Each section was compressed by the build, so the archive has the same bytes whichever Node joins them.
  const [boot, ...others] = names.filter((name) => !isLoose(name));
  const sections = [boot, 'manifest', ...others].map((name) => readBuilt(`${name}.gz`));
  return new Map([
    ...names.filter(isLoose).map((name) => [name, readBuilt(name).toString()] as const),
    [ARCHIVE_NAME, Buffer.concat(sections).toString('base64')],
  ]);
};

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

/** An archive's sections as pairs of name and text. A damaged archive has none. */
const unpack = (archive: Buffer): [name: string, text: string][] => {
  try {
    const text = gunzipSync(archive, { maxOutputLength: MAX_FILE_BYTES }).toString();
    const [before, ...sections] = text.split('\n//// ');
    // The loader runs these bytes without gzip, so they must be the first section and nothing else.
    if (before || archive.toString('utf8', 15, 15 + archive.readUInt16LE(11)) !== `\n//// ${sections[0]}`)
      return [];
    return sections.map((section) => section.split(/\n(.*)/s, 2) as [string, string]);
  } catch {
    return [];
  }
};

/**
 * Tells whether the committed runtime has these parts, and matches the digest in the lock file.
 * The manifest may name files of the folder as well as sections of its archive.
 */
export const isIntact = (input: { files: ConfigFiles; digest: string; parts: string[] }): boolean => {
  const readFile = readerOf(input.files);
  const sections = unpack(Buffer.from(readFile(ARCHIVE_NAME) ?? '', 'base64'));
  const read = (name: string): string =>
    (!isLoose(name) && sections.find(([each]) => each === name)?.[1]) || readFile(name) || '';
  const digest = sha256(read('manifest'));
  if (![digest, `sha256:${digest}`].includes(input.digest)) return false;
  const { parts, files }: RuntimeManifest = JSON.parse(read('manifest'));
  return (
    sections.every(([name, text]) => sha256(text) === (name === 'manifest' ? digest : files[name])) &&
    input.parts.every((part) => parts[part]?.every((name) => sha256(read(name)) === files[name]))
  );
};
