import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import type { Snapshot } from '../../domain/Snapshot';
import { posixRelative } from '../../support/paths';

/** A registry as any manager describes it. It serves one scope, all packages, or only those whose URL names it. */
interface Registry {
  scope?: string | null;
  url: unknown;
  token?: unknown;
  /** It is `user:password`. */
  login?: unknown;
}

// biome-ignore lint/suspicious/noExplicitAny: Each value is checked where the lines are written.
type Parsed = any;

const entriesOf = (table: unknown): [string, Parsed][] => Object.entries(table ?? {});

const ofYarn = (settings: Parsed): Registry[] => {
  const of = (own: Parsed, url = own?.npmRegistryServer ?? settings.npmRegistryServer): Registry => ({
    url,
    token: own?.npmAuthToken,
    login: own?.npmAuthIdent,
  });
  return [
    of(settings),
    ...entriesOf(settings.npmScopes).map(([scope, own]) => ({ ...of(own), scope })),
    ...entriesOf(settings.npmRegistries).map(([url, own]) => ({ ...of(own, url), scope: null })),
  ];
};

const ofBun = ({ install }: Parsed): Registry[] =>
  [[undefined, install?.registry], ...entriesOf(install?.scopes)].map(([scope, own]) => ({
    scope,
    url: own?.url ?? own,
    token: own?.token,
    login: own?.username && `${own.username}:${own.password}`,
  }));

const ofPnpm = ({ registry, registries }: Parsed): Registry[] =>
  entriesOf({ default: registry, ...registries }).map(([scope, url]) => ({
    scope: scope === 'default' ? undefined : scope,
    url,
  }));

const expand = (value: unknown): string =>
  typeof value === 'string'
    ? value
        .replace(
          /\$\{(\w+)(?::?-([^}]*))?\}|^\$(\w+)$/g,
          (_, name, fallback = '', bare) => process.env[name ?? bare] || fallback,
        )
        .replace(/\s/g, '')
    : '';

const toNpmrc = (registries: Registry[]): string[] =>
  registries.flatMap(({ scope, ...registry }) => {
    const [url, token, login] = [registry.url, registry.token, registry.login].map(expand);
    if (!url) return [];
    const host = url.replace(/^https?:/, '').replace(/\/?$/, '/');
    return [
      scope === null ? '' : `${scope ? `${scope.replace(/^@?/, '@')}:` : ''}registry=${url}`,
      token ? `${host}:_authToken=${token}` : '',
      login ? `${host}:_auth=${login.includes(':') ? Buffer.from(login).toString('base64') : login}` : '',
    ];
  });

// Other keys of an .npmrc can name programs for npm to run.
const ABOUT_REGISTRIES =
  /^\s*(\/\/\S+:\w+|(@[^\s:]+:)?registry|ca(\[\])?|cafile|strict-ssl|(https-|no)?proxy)\s*=/;

const npmrcLines = (text: string): string[] =>
  text.split(/\r?\n/).filter((line) => ABOUT_REGISTRIES.test(line));
const yarnLines = (text: string): string[] => toNpmrc(ofYarn(parseYaml(text) ?? {}));
const bunLines = (text: string): string[] => toNpmrc(ofBun(parseToml(text)));

/** Each manager's own files, where npm does not read them: in the home folder, and in the project. */
const FILES_OF_MANAGER: Record<
  string,
  [home: string | null, own: string, toLines: (text: string) => string[]][]
> = {
  yarn: [['.yarnrc.yml', '.yarnrc.yml', yarnLines]],
  bun: [['.bunfig.toml', 'bunfig.toml', bunLines]],
  pnpm: [[null, 'pnpm-workspace.yaml', (text) => toNpmrc(ofPnpm(parseYaml(text) ?? {}))]],
};

/**
 * .what = Gives a project's registries and logins as the text of an .npmrc, whichever manager it uses.
 * .why = `read` must give only files that the user trusts, since these decide which host gets a token.
 */
export const readRegistrySettings = async (input: {
  root: string;
  read: Snapshot['read'];
  lockfile?: { folder: string; manager: string };
}): Promise<string> => {
  const { root, read, lockfile } = input;
  const folder = posixRelative(root, lockfile?.folder ?? root);
  const files = [[null, '.npmrc', npmrcLines] as const, ...(FILES_OF_MANAGER[lockfile?.manager ?? ''] ?? [])];
  const lines: string[] = [];
  for (const [home, own, toLines] of files) {
    const personal = home && (await readFile(join(homedir(), home), 'utf8').catch(() => null));
    for (const text of [personal, await read(posix.join(folder, own))])
      if (text) lines.push(...toLines(text.replace(/^\uFEFF/, '')));
  }
  return `${lines.filter(Boolean).join('\n')}\n`;
};
