import { posix } from 'node:path';
import { parse } from 'yaml';
import type { Snapshot } from '../domain/Snapshot';
import { isRecord } from '../domain/values';
import type { Hook } from './Hook';
import { readCommand } from './readCommand';

/** A script that a command asks rhachet to find among the linked roles, and to run. */
export interface Dispatch {
  kind: 'inits' | 'skills';
  slug: string;
  repo?: string;
  role?: string;
}

type Files = Pick<Snapshot, 'read' | 'list'>;

const OPTIONS: Record<string, string> = { '-s': '--skill', '-i': '--init', '-r': '--role' };
// `rhx` takes these words as commands of its own, and any other as a skill.
const RHX_COMMAND = /^(-|(help|list|keyrack|upgrade|enroll|init)$)/;
const LAUNCHER = /^(npx|bunx|pnpm|yarn|exec|-.*)$/;

const readDispatch = (step: string[]): Dispatch[] => {
  const [program = '', first = '', ...rest] = step.slice(step.findIndex((word) => !LAUNCHER.test(word)));
  const name = posix.basename(program);
  const isSkill = name === 'rhx' && !RHX_COMMAND.test(first);
  if (!isSkill && !(name === 'rhachet' && first === 'run')) return [];
  const words = [...(isSkill ? ['--skill', first] : []), ...rest].flatMap((word) =>
    /^--\w+=/.test(word) ? word.split(/=(.*)/s, 2) : word,
  );
  // rhachet hands all from the first word that is no option of its own to the script.
  const options: Record<string, string | undefined> = {};
  for (let at = 0; /^-(-(skill|init|repo|role)|[sir])$/.test(words[at] ?? ''); at += 2)
    options[OPTIONS[words[at] as string] ?? (words[at] as string)] = words[at + 1];
  const { '--init': init, '--skill': skill, '--repo': repo, '--role': role } = options;
  const slug = init ?? skill;
  if (!slug || /[$`*]/.test(`${slug}${repo}${role}`)) return [];
  return [{ kind: init ? 'inits' : 'skills', slug, repo, role }];
};

/** What a hook's command runs through `rhachet run` or `rhx`. */
export const listDispatches = (hook: Pick<Hook, 'command' | 'fields' | 'folders'>): Dispatch[] =>
  /\b(rhachet|rhx)\b/.test(hook.command ?? '') ? (readCommand(hook).steps ?? []).flatMap(readDispatch) : [];

/** A folder of a package, and the place at which `rhachet init` links it below `.agent`. */
export interface RoleLink extends Required<Omit<Dispatch, 'slug'>> {
  folder: string;
  /** The path below the role's `inits` or `skills`. It is empty, or ends in a slash. */
  prefix: string;
}

/** The folders of scripts that a package's `rhachet.repo.yml` names, or null where that cannot be read. */
export const listRoleLinks = async (input: { files: Files; folder: string }): Promise<RoleLink[] | null> => {
  const manifest: unknown = await input.files
    .read(posix.join(input.folder, 'rhachet.repo.yml'))
    .then((text) => parse(text ?? '', { logLevel: 'error' }))
    .catch(() => null);
  if (!isRecord(manifest) || !Array.isArray(manifest.roles)) return null;
  return manifest.roles.filter(isRecord).flatMap((role) =>
    (['inits', 'skills'] as const).flatMap((kind) => {
      const dirs: unknown = Object(role[kind]).dirs;
      return [dirs]
        .flat()
        .filter((dir) => typeof dir === 'string')
        .map((dir) => ({
          kind,
          repo: String(manifest.slug),
          role: String(role.slug),
          folder: posix.join(input.folder, dir, '.'),
          // One folder becomes the link itself, but each of a list is linked under its own name.
          prefix: Array.isArray(dirs) ? `${posix.basename(dir)}/` : '',
        }));
    }),
  );
};

// A loop of links would have no bottom.
const MOST_DEPTH = 8;

const listBelow = async (files: Files, path: string, depth = 0): Promise<string[]> => {
  const names = depth < MOST_DEPTH ? await files.list(path) : [];
  if (!names) return depth > 0 ? [path] : [];
  return (await Promise.all(names.map((name) => listBelow(files, `${path}/${name}`, depth + 1)))).flat();
};

export const isAskedBy = ({ kind, repo, role }: Dispatch, link: RoleLink): boolean =>
  link.kind === kind && (repo ?? link.repo) === link.repo && (role ?? link.role) === link.role;

/** Each script in a linked folder, with its slug: an init goes by its path, and a skill by its name at any depth. */
export const listLinked = async (files: Files, link: RoleLink): Promise<{ path: string; slug: string }[]> =>
  (await listBelow(files, link.folder)).map((path) => {
    const name =
      link.kind === 'skills' ? posix.basename(path) : link.prefix + posix.relative(link.folder, path);
    return { path, slug: name.replace(/\.sh$/, '') };
  });

const OWN_ROLES = '.agent/repo=.this';

/** The repository's own roles have scripts that no package knows of. */
export const listOwnLinks = async (files: Files): Promise<RoleLink[]> =>
  ((await files.list(OWN_ROLES).catch(() => null)) ?? []).flatMap((name) =>
    (['inits', 'skills'] as const).map((kind) => {
      const folder = `${OWN_ROLES}/${name}/${kind}`;
      return { kind, repo: '.this', role: name.replace(/^role=/, ''), folder, prefix: '' };
    }),
  );

/** Follows a path below `.agent` into the folder that rhachet links there. It lists the links only for such a path. */
export const followRoleLink = async <Link extends RoleLink>(
  path: string,
  listLinks: () => Promise<Link[]>,
): Promise<{ link: Link; path: string } | undefined> => {
  const [, repo, role, kind, below = ''] =
    /^\.agent\/repo=([^/]+)\/role=([^/]+)\/(inits|skills)\/(.+)/.exec(path) ?? [];
  const link = (repo ? await listLinks() : []).find(
    (each) => each.repo === repo && each.role === role && each.kind === kind && below.startsWith(each.prefix),
  );
  return link && { link, path: posix.join(link.folder, below.slice(link.prefix.length)) };
};

/** The scripts that rhachet would find for a call in the package at `folder`. It reads only through `files`. */
export const findDispatched = async (input: {
  dispatch: Dispatch;
  files: Files;
  folder: string;
}): Promise<string[]> => {
  const { dispatch, files } = input;
  const links = ((await listRoleLinks(input)) ?? []).filter((link) => isAskedBy(dispatch, link));
  const scripts = await Promise.all(links.map((link) => listLinked(files, link)));
  return scripts.flat().flatMap(({ path, slug }) => (slug === dispatch.slug ? path : []));
};
