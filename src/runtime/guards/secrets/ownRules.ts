import { looksGenerated } from './looksReal';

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

const isUrlPassword = (password: string, { groups }: RegExpExecArray): boolean => {
  if (/^[$%<[{:#]|[{}<>]|\$\(|pass(?:word|wd)|^(?:secret|token|postgres|admin)\d*$/i.test(password))
    return false;
  const isLocal = /^(?:[\w-]*|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal)$/.test(groups?.host ?? '');
  // a simple password for a database on this machine or in a compose file protects nothing
  return isLocal ? password.length >= 12 && looksGenerated(password) : /[^a-z_-]/.test(password);
};

/** the common kinds that secretlint's preset misses, or finds in only some of their forms */
export const OWN_RULES: readonly OwnRule[] = [
  {
    kind: 'a private key',
    pattern: /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:[^-]|-(?!----)){40,16000})/g,
    holds: hasKeyMaterial,
  },
  {
    kind: 'a password in a URL',
    pattern: /:\/\/[^\s:/@"'`]{0,128}:([^\s/@"'`]{6,256})(?=@(?<host>[\w.-]{0,255}))/g,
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
  {
    kind: 'a generated key or password',
    pattern:
      /(?:(?:api|secret|private)[_-]?key|(?:api|access|auth)[_-]?token|secret|password)["']?[ \t]{0,40}[:=][ \t]{0,40}["']?([\w+/=-]{20,256})(?![\w+/=.(-])/gi,
    holds: looksGenerated,
  },
];
