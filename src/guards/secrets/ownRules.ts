const STAND_IN_WORD =
  /example|placeholder|redacted|change_?me|replace|dummy|sample|your|fake|token|insecure|xxxxx/gi;
// the UUIDs are those of every manual; the last two characters stand for a shell variable whose value is not known
const FILLER = /0{12}|\.env\.|^(?:123e4567-e89b|550e8400-e29b)|\*{3}|\.{3}|[…\ufffc\ufffd]/;

/** a random token can spell a word by chance, but hardly in one case */
const isInOneCase = (word: string): boolean => /^(?:.[a-z_]+|[A-Z_]+)$/.test(word);

/** whether most characters only count on from the one before, or repeat what came earlier: `abc123`, `testtest` */
const isPattern = (value: string): boolean => {
  const text = value.replace(/[^a-z\d]/gi, '');
  const foreseen = [...text].filter(
    (_, at) =>
      text.charCodeAt(at) === text.charCodeAt(at - 1) + 1 ||
      (at > 2 && text.indexOf(text.slice(at - 3, at + 1)) < at - 3),
  );
  return foreseen.length > text.length * 0.55;
};

export const isPlaceholder = (value: string): boolean =>
  FILLER.test(value) || isPattern(value) || (value.match(STAND_IN_WORD) ?? []).some(isInOneCase);

/** generated text keeps switching between digits and letters of either case, and names do not */
const looksGenerated = (value: string): boolean => {
  const head = value.slice(0, 64);
  const runs = head.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return /\d/.test(head) && /[a-z]/i.test(head) && runs.length > head.length * 0.3;
};

interface OwnRule {
  kind: string;
  /** the secret is the first group, or else the whole match; nothing is matched after it */
  pattern: RegExp;
  holds?: (secret: string, match: RegExpExecArray) => boolean;
}

const hasKeyMaterial = (body: string): boolean =>
  (body.slice(0, 400).match(/[A-Za-z0-9+/]{40,}/g) ?? []).some(
    (line) => /^n?(?:M[CHI]|b3Bl)/.test(line) || looksGenerated(line),
  );

const PRACTICE_HOST = /^(?:[\w-]*|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal)$|\bexample\.[a-z]+$/;

const isUrlPassword = (password: string, { groups }: RegExpExecArray): boolean => {
  if (/^[$%<[{:#]|[{}<>]|\$\(|pass(?:word|wd)|^(?:secret|token|postgres|admin)\d*$/i.test(password))
    return false;
  // a simple password protects nothing on this machine, in a compose file or in a manual
  return PRACTICE_HOST.test(groups?.host ?? '')
    ? password.length >= 12 && looksGenerated(password)
    : /[^a-z_-]/.test(password);
};

const NAME =
  '(?:(?:api|secret|private|encryption|signing|master)[_-]?key(?:_base)?|(?:api|access|auth|refresh|bot|github|gh)[_-]?token|\\btoken|(?<!hashed_)secret|password)';
// as in JSON, YAML, Go, PHP, XML, a typed declaration, or the fallback for an environment variable
const ASSIGNED = String.raw`${NAME}(?:\\?["'])?(?:: ?[sS]tr(?:ing)?\b)?[ \t]{0,40}(?::=|=>|\|\||\?\?|[:=>])[ \t]{0,40}`;
const QUOTE = '["\'`]';
// a path, an address on a blockchain, a sample JWT, a hash, a template or a URL
const NO_KEY = /^(?:[./~]+[a-z]+\/|0x|eyJ|\$\w+\$|ENC[[(])|\$\{|\{\{|:\/\//;

const isGeneratedKey = (value: string): boolean => looksGenerated(value) && !NO_KEY.test(value);

/** the common kinds that secretlint's preset misses, or finds in only some of their forms */
export const OWN_RULES: readonly OwnRule[] = [
  {
    kind: 'a private key',
    pattern: /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:[^-]|-(?!----)){40,16000})/g,
    holds: hasKeyMaterial,
  },
  {
    kind: 'a password in a URL',
    pattern: /:\/\/[^\s:/@"'`]{0,128}:(?!\d{1,5}[?#])([^\s/@"'`]{6,256})(?=@(?<host>[\w.-]{0,255}))/g,
    holds: isUrlPassword,
  },
  { kind: 'a Google key', pattern: /\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28})(?![\w-])/g },
  { kind: 'an Anthropic key', pattern: /\bsk-ant-[\w-]{32,256}/g, holds: looksGenerated },
  {
    kind: 'an OpenAI key',
    pattern: /\bsk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{32,256}|[A-Za-z0-9]{32,256})/g,
    holds: looksGenerated,
  },
  { kind: 'a Stripe webhook secret', pattern: /\bwhsec_[A-Za-z0-9+/]{32,128}/g },
  { kind: 'a GitLab token', pattern: /\bgl(?:dt|rt|ptt|cbt|oas)-[\w-]{20,128}/g, holds: looksGenerated },
  { kind: 'a PyPI token', pattern: /\bpypi-AgE[\w-]{50,1000}/g },
  { kind: 'a DigitalOcean token', pattern: /\bdo[opr]_v1_[a-f0-9]{64}/g },
  // the key that starts with Eby8vdM0 is the emulator's, and public
  { kind: 'an Azure key', pattern: /(?:Account|SharedAccess)Key=(?!Eby8vdM0)([A-Za-z0-9+/]{43,86}={1,2})/g },
  { kind: 'an xAI key', pattern: /\bxai-[A-Za-z0-9]{80}/g },
  { kind: 'an age key', pattern: /\bAGE-SECRET-KEY-1[A-Z0-9]{58}/g },
  { kind: 'a Discord webhook', pattern: /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/([\w-]{60,80})/g },
  { kind: 'a Telegram token', pattern: /\d:(AA[\w-]{33})(?![\w-])/g, holds: looksGenerated },
  {
    kind: 'a generated key or password',
    pattern: new RegExp(
      String.raw`(?:${ASSIGNED}(?:\\?${QUOTE})?|\bbearer )([\w+/=-]{20,256})(?![\w+/=(-]|\.\w)`,
      'gi',
    ),
    holds: isGeneratedKey,
  },
  {
    // with punctuation, it must be longer than the passwords that tests make up
    kind: 'a generated key or password',
    pattern: new RegExp(`${ASSIGNED}${QUOTE}((?:(?!${QUOTE})[!-~]){32,256})(?=${QUOTE})`, 'gi'),
    holds: isGeneratedKey,
  },
];
