import { posix } from 'node:path';
import { CLAUDE_PLUGIN, PLUGIN_HOOKS } from '../../domain/plugin';
import { isRecord } from '../../domain/values';
import type { SourceRepository } from '../../git/openSourceRepository';
import type { Entries } from '../../roles/copies/fetchFolder';
import { formatSource, type Source } from '../../roles/copies/parseSource';
import { isRoleFile } from '../../roles/loadRolesAt';
import { parseJsonDocument } from '../../support/JsonDocument';

/** A folder that has no hooks of its own may lead to some that have. */
export interface Offer {
  name: string;
  /** It is spelt as `add` takes it. */
  source: string;
  /** It is null for a plugin in another repository, which was not fetched. */
  hasHooks: boolean | null;
}

interface Input {
  repository: SourceRepository;
  source: Source;
  entries: Entries;
}

const readJson = async (
  paths: string[],
  { repository, entries }: Input,
): Promise<Record<string, unknown>[]> => {
  const oids = paths.map((path) => entries.get(path)?.oid as string);
  await repository.fetchBlobs(oids);
  return (await repository.readBlobs(oids)).map(
    (bytes, at) => parseJsonDocument({ file: paths[at] as string, text: bytes.toString() }).value,
  );
};

/** Lists the folders, from the source's own, that have role files or a plugin's hooks. */
const listHookFolders = async (input: Input): Promise<Set<string>> => {
  const paths = [...input.entries.keys()];
  const named = (file: string): string[] => paths.filter((path) => `/${path}`.endsWith(`/${file}`));
  const manifests = named(CLAUDE_PLUGIN.manifest);
  const values = await readJson(manifests, input).catch(() => []);
  const ofPlugins = [...named(PLUGIN_HOOKS), ...manifests.filter((_path, at) => values[at]?.hooks)];
  return new Set([...paths.filter(isRoleFile), ...ofPlugins.map(posix.dirname)].map(posix.dirname));
};

/** A marketplace names another repository by `repo` or by `url`, which may be short for one on GitHub. */
const spellElsewhere = ({
  repo,
  url = repo,
  path = '',
  ref,
  sha,
}: Record<string, unknown>): string | null => {
  if (typeof url !== 'string') return null;
  const onGitHub = /^(?:https:\/\/github\.com\/)?([\w-]+\/[\w.-]+?)(?:\.git)?$/.exec(url)?.[1];
  const version = sha ?? ref;
  return formatSource({
    repository: onGitHub ? `github:${onGitHub}` : url,
    folder: String(path).replace(/^\.(\/|$)/, ''),
    ref: version ? String(version) : null,
  });
};

/** Lists the plugins of a marketplace, or else the folders below the source's that have hooks. */
export const listOffers = async (input: Input): Promise<Offer[]> => {
  const { source, entries } = input;
  const folders = await listHookFolders(input);
  const offerAt = (name: string, path: string): Offer => ({
    name,
    source: formatSource({ ...source, folder: posix.join(source.folder, path).replace(/^\.$/, '') }),
    hasHooks: folders.has(path),
  });
  const file = CLAUDE_PLUGIN.marketplace as string;
  if (!entries.has(file))
    return [...folders].flatMap((path) => (path === '.' ? [] : offerAt(posix.basename(path), path)));

  const [{ plugins, metadata } = {}] = await readJson([file], input);
  const base = (isRecord(metadata) && String(metadata.pluginRoot ?? '')) || '.';
  return [plugins]
    .flat()
    .filter(isRecord)
    .flatMap(({ name, source: place }): Offer | [] => {
      if (typeof place === 'string')
        return offerAt(String(name), posix.join(place[0] === '.' ? '.' : base, place, '.'));
      const spelt = isRecord(place) && spellElsewhere(place);
      return spelt ? { name: String(name), source: spelt, hasHooks: null } : [];
    });
};
