import { looksGenerated } from './placeholders';

interface OwnRule {
  kind: string;
  /** The secret is the first group, or else the whole match. Nothing is matched after it. */
  pattern: RegExp;
  accepts?: (secret: string, match: RegExpExecArray) => boolean;
}

const hasKeyMaterial = (body: string): boolean =>
  (body.slice(0, 400).match(/[A-Za-z0-9+/]{40,}/g) ?? []).some(
    (line) => /^n?(?:M[CHI]|b3Bl)/.test(line) || looksGenerated(line),
  );

const PRACTICE_HOST = /^(?:[\w-]*|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal)$|\bexample\.[a-z]+$/;

const isUrlPassword = (password: string, { groups }: RegExpExecArray): boolean => {
  if (/^[$%<[{:#]|[{}<>]|\$\(|pass(?:word|wd)|^(?:secret|token|postgres|admin)\d*$/i.test(password))
    return false;
  // A simple password protects nothing on this machine, in a compose file or in a manual.
  return PRACTICE_HOST.test(groups?.host ?? '')
    ? password.length >= 12 && looksGenerated(password)
    : /[^a-z_-]/.test(password);
};

const NAME =
  '(?:(?:api|secret|private|encryption|signing|master)[_-]?key(?:_base)?|(?:api|access|auth|refresh|bot|github|gh)[_-]?token|_key|_token|\\btoken|secret|password)';
// The assignment may be in JSON, YAML, Go, PHP, XML, a typed declaration, or an environment variable's fallback.
const ASSIGNED = String.raw`${NAME}(?:\\?["'])?(?:: ?[sS]tr(?:ing)?\b)?[ \t]{0,40}(?::=|=>|\|\||\?\?|[:=>])[ \t]{0,40}`;
const QUOTE = '["\'`]';
// This matches a path, an address on a blockchain, a sample JWT, a hash, a template or a URL.
const NO_KEY = /^(?:[./~]+[a-z]+\/|0x|eyJ|ENC[[(])|\$\{|\{\{|:\/\//;
// This is how crypt, Django, Werkzeug, PostgreSQL, LDAP, Spring, MySQL and ASP.NET store a password.
const PASSWORD_HASH =
  /^(?:\$+[\w-]+\$|[\w:-]{3,30}\$.*\$|(?:pbkdf2|scrypt|sha\d*)[:$]|\{[\w-]+\}|md5[\da-f]{32}$|\*[\dA-F]{40}$|AQAAAA[EI]AA)/;
// These name keys that are made to be published, and values that only tell things apart.
const PUBLIC_NAME =
  /(?:public|verifying|publishable|anon|pub|site|gpg|pgp|host|cache|idempotency|dedupe?|partition|row|sort|primary|object|s3|storage_object|content|translation|project|issue|page|next|continuation|sync|cursor|csrf|cancel)_?(?:key|token)|(?:hashed|encrypted)_?\w{0,20}$|(?:NEXT|EXPO|NUXT)_PUBLIC_/i;

const isGeneratedKey = (value: string): boolean =>
  looksGenerated(value) && !NO_KEY.test(value) && !PASSWORD_HASH.test(value);

const isAssignedKey = (value: string, { 0: match, input, index }: RegExpExecArray): boolean => {
  const name =
    /\w*$/.exec(input.slice(Math.max(0, index - 60), index))?.[0] + (/^\w*/.exec(match)?.[0] ?? '');
  return isGeneratedKey(value) && !PUBLIC_NAME.test(name);
};

/** Such a token passes all of a database's row rules. The one that `supabase start` prints is the same everywhere. */
const isServiceRoleToken = (token: string): boolean => {
  const claims = Buffer.from(token.split('.')[1] ?? '', 'base64url').toString();
  return /"role":\s*"service_role"/.test(claims) && !claims.includes('supabase-demo');
};

/** These are the common kinds that secretlint's preset misses, or finds in only some of their forms. */
export const OWN_RULES: readonly OwnRule[] = [
  {
    kind: 'a private key',
    pattern: /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:[^-]|-(?!----)){40,16000})/g,
    accepts: hasKeyMaterial,
  },
  {
    kind: 'a password in a URL',
    pattern: /:\/\/[^\s:/@"'`]{0,128}:(?!\d{1,5}[?#])([^\s/@"'`]{6,256})(?=@(?<host>[\w.-]{0,255}))/g,
    accepts: isUrlPassword,
  },
  { kind: 'a Google key', pattern: /\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28})(?![\w-])/g },
  { kind: 'an Anthropic key', pattern: /\bsk-ant-[\w-]{32,256}/g, accepts: looksGenerated },
  {
    kind: 'an OpenAI key',
    pattern: /\bsk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{32,256}|[A-Za-z0-9]{32,256})/g,
    accepts: looksGenerated,
  },
  // The key that starts with Eby8vdM0 is the emulator's, and public.
  { kind: 'an Azure key', pattern: /(?:Account|SharedAccess)Key=(?!Eby8vdM0)([A-Za-z0-9+/]{43,86}={1,2})/g },
  {
    kind: 'an Azure client secret',
    pattern: /(?<![\w~.])[\w~.]{3}\dQ~[\w~.-]{31,34}(?![\w~.-])/g,
    accepts: looksGenerated,
  },
  {
    kind: 'a service-role JWT',
    pattern: /\beyJ[\w-]{8,512}\.eyJ[\w-]{8,2048}\.[\w-]{40,1024}/g,
    accepts: isServiceRoleToken,
  },
  { kind: 'a Terraform token', pattern: /\.atlasv1\.([\w=-]{60,90})/g },
  { kind: 'an Airtable token', pattern: /\bpat[A-Za-z\d]{14}\.[\da-f]{64}\b/g },
  { kind: 'a Twilio key', pattern: /\bSK[\da-f]{32}\b/g },
  // It is found by its end, as any word could be its start.
  { kind: 'a MaxMind key', pattern: /_mmk\b(?<=\b([A-Za-z\d]{6}_[A-Za-z\d]{29}_mmk))/g },
  { kind: 'a Teams webhook', pattern: /\.webhook\.office\.com\/webhookb2\/([\w@/-]{140,200})/g },
  { kind: 'a Discord webhook', pattern: /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/([\w-]{60,80})/g },
  { kind: 'a Telegram token', pattern: /\d:(AA[\w-]{33})(?![\w-])/g, accepts: looksGenerated },
  {
    kind: 'a generated key or password',
    pattern: new RegExp(
      String.raw`(?:${ASSIGNED}(?:\\?${QUOTE})?|\bbearer )([\w+/=-]{20,256})(?![\w+/=(-]|\.\w)`,
      'gi',
    ),
    accepts: isAssignedKey,
  },
  {
    // With punctuation, it must be longer than the passwords that tests make up.
    kind: 'a generated key or password',
    pattern: new RegExp(`${ASSIGNED}${QUOTE}((?:(?!${QUOTE})[!-~]){32,256})(?=${QUOTE})`, 'gi'),
    accepts: isAssignedKey,
  },
];
