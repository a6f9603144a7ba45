import { homedir } from 'node:os';
import { join } from 'node:path';
import { statOf } from '../../../support/realPath';

const TEMPLATE = /(?:^|[/._-])(?:example|sample|template|tmpl|tpl|dist|defaults|schema)(?:\.[^/]*)?$/;
const CODE_OR_PUBLIC = /\.(?:md|pub|[cm]?[jt]s)$/;

export const isTemplate = (path: string): boolean => TEMPLATE.test(path);

// A `credentials.json` or `secrets.yml` in these folders is about secrets, and holds none.
const TEXT_OR_WORKFLOW =
  /\/(?:locales?|i18n|translations|\.github\/workflows)\/(?:[\w-]+\/)?[\w-]+\.(?:json|ya?ml)$/;

const KEY_FOLDERS = /\/\.(?:ssh|gnupg)(?:\/|$)|\/\.(?:aws|kube)$/;
// These are `undo`'s copies, and the last refused command as it was typed.
const SAVED_COPIES = /\/rhachet-hooks\/[^/]*[%*].*\/(?:undo\/contents\/[^/]+|allowed\/last-stop)$/;
const TOOL_LOGINS =
  /\/(?:\.aws\/config|\.kube\/config|\.docker\/config\.json|\.config\/gh\/hosts\.yml|\.codex\/auth\.json|etc\/g?shadow)$/;

const KINDS_BY_NAME: [kind: string, name: RegExp][] = [
  ['an environment file', /^\.env(?:rc)?(?:$|[\d._~-])|^\.dev\.vars$/],
  [
    'a private key',
    /^(?:id_(?:rsa|dsa|ecdsa|ed25519)|ssh_host_\w+_key$)|\.(?:key|p12|pfx|ppk|jks|keystore)$/,
  ],
  ['the keychain', /^login\.keychain(?:-db)?$/],
  ['a private key', /^(?!.*pub)(?:(?=.*key)|(?!.*(?:cert|chain|bundle|dhparam|\bca\b))).*\.pem$/],
  [
    'a credentials file',
    /^(?:[._]netrc|\.pgpass|\.pypirc|\.htpasswd|\.vault-token|\.(?:git-)?credentials|credentials)$/,
  ],
  ['a credentials file', /(?:^|[._-])credentials\.(?:json|ya?ml|toml|ini|xml|csv|txt|yml\.enc)$/],
  [
    'a credentials file',
    /^\.?secrets\.(?:json|ya?ml|toml|env)$|^(?:service[_-]?account|client_secret).*\.json$/,
  ],
];

/** .what = Tells what makes the file at an absolute path sensitive, if anything does. */
export const sensitiveKindOf = (path: string): string | undefined => {
  // Windows and macOS ignore case. Windows also drops a stream's name and a last dot or space.
  const plain = path
    .replaceAll('\\', '/')
    .toLowerCase()
    .replace(/::\$data$|[. ]$/, '');
  if (KEY_FOLDERS.test(plain)) return 'part of a key store';
  if (SAVED_COPIES.test(plain)) return 'a saved copy, which may be of a secret file';
  if (TOOL_LOGINS.test(plain) || path === join(homedir(), '.npmrc')) return 'a credentials file';

  // A glob such as `.env*` counts as the plainest name that it matches.
  const name = plain
    .slice(plain.lastIndexOf('/') + 1)
    .slice(-255)
    .replaceAll('*', '');
  const kind = KINDS_BY_NAME.find(([, pattern]) => pattern.test(name))?.[0];
  const isOrdinary = isTemplate(name) || CODE_OR_PUBLIC.test(name) || TEXT_OR_WORKFLOW.test(plain);
  // A folder named .env is a Python environment.
  return kind && !isOrdinary && !statOf(path)?.isDirectory() ? kind : undefined;
};

const HOLDS_NO_SECRET =
  /(?:\.pub|\.enc|[\\/](?:known_hosts[\w.]*|authorized_keys2?|allowed_signers|[\w-]+\.conf)|\.(?:ssh|aws)[\\/]config(?:\.d[\\/].*)?)$/;

/** .what = Does the same for a file that must not even be read. A key store also holds public files. */
export const secretKindOf = (path: string): string | undefined =>
  HOLDS_NO_SECRET.test(path) || statOf(path)?.isDirectory() ? undefined : sensitiveKindOf(path);
