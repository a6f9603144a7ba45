import { createHash } from 'node:crypto';

const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LETTERS = UPPER + UPPER.toLowerCase();
const DIGITS = '0123456789';
const HEX = `${DIGITS}abcdef`;

/** the same noise on every run; secrets are built from it so that no scanner flags this repository */
export const noise = (length: number, alphabet = LETTERS + DIGITS, seed = ''): string =>
  [...createHash('shake256', { outputLength: length }).update(`${seed}${length}`).digest()]
    .map((byte) => alphabet[byte % alphabet.length])
    .join('');

const pem = (label: string, body: string): string =>
  `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----`;
const keyLines = (start: string): string => `${start}${noise(380)}`.replace(/.{64}/g, '$&\n');

export const GITHUB_TOKEN = `ghp_${noise(36)}`;

/** each form that a rule of secretlint's knows, by the rule's name */
export const PRESET_SAMPLES: Record<string, string[]> = {
  aws: [
    ...['AKIA', 'ASIA'].map((prefix) => prefix + noise(16, UPPER + DIGITS)),
    `aws_secret_access_key = ${noise(40)}`,
    `"SecretAccessKey": "${noise(40)}"`,
  ],
  npm: [`npm_${noise(36)}`, `_authToken=${noise(36, HEX)}`],
  slack: [
    ...['xoxb', 'xoxp', 'xapp', 'xoxa', 'xoxo', 'xoxr'].map(
      (kind) => `${kind}-${noise(12, DIGITS)}-${noise(24)}`,
    ),
    `https://hooks.slack.com/services/T${noise(8)}/B${noise(9)}/${noise(24)}`,
  ],
  openai: [`sk-${noise(20)}T3Blbk${'FJ'}${noise(20)}`, `sk-proj-${noise(74)}T3Blbk${'FJ'}${noise(74)}`],
  anthropic: [`sk-ant-api03-${noise(93)}AA`],
  groq: [`gsk_${noise(52)}`],
  huggingface: [`hf_${noise(34, LETTERS)}`],
  linear: [`lin_api_${noise(32)}`],
  notion: [`ntn_${noise(11, DIGITS)}${noise(35)}`],
  sendgrid: [`SG.${noise(22)}.${noise(43)}`],
  shopify: ['shppa', 'shpca', 'shpat', 'shpss'].map((kind) => `${kind}_${noise(32, HEX)}`),
  stripe: ['sk_live', 'sk_test', 'rk_live', 'rk_test'].map((kind) => `${kind}_${noise(24)}`),
  github: [
    ...['ghp', 'gho', 'ghu', 'ghs', 'ghr'].map((kind) => `${kind}_${noise(36)}`),
    `github_pat_${noise(82)}`,
    `ghs_123_${noise(30)}.${noise(200)}.${noise(60)}`,
  ],
  gitlab: [`glpat-${noise(20)}`],
  grafana: [`glc_${noise(32)}`, `glsa_${noise(32)}_${noise(8, HEX)}`],
  '1password': [`ops_${btoa(JSON.stringify({ key: noise(90) }))}`],
  'hashicorp-vault': [`hvs.${noise(90)}`, `hvb.${noise(138)}`, `hvr.${noise(90)}`],
  vercel: ['vcp', 'vci', 'vca', 'vcr', 'vck'].map((kind) => `${kind}_${noise(20)}`),
  databricks: [`dapi${noise(32, HEX)}`],
  docker: [`dckr_pat_${noise(27)}`],
  figma: [`figd_${noise(40)}`],
  cloudflare: ['cfk', 'cfut', 'cfat'].map((kind) => `${kind}_${noise(40)}${noise(8, HEX)}`),
  tailscale: [`tskey-auth-${noise(8)}-${noise(16)}`],
};

export const OTHER_SAMPLES: Record<string, string> = {
  'an RSA key': pem('RSA PRIVATE KEY', keyLines('MIIE')),
  'an OpenSSH key': pem('OPENSSH PRIVATE KEY', keyLines('b3BlbnNzaC1rZXktdjE')),
  'a short Ed25519 key': pem('PRIVATE KEY', `MC4C${noise(60)}`),
  'an encrypted key': pem(
    'RSA PRIVATE KEY',
    `Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC\n\n${keyLines('')}`,
  ),
  'a PGP key': pem('PGP PRIVATE KEY BLOCK', `\n${keyLines('lQ')}`),
  'a service account file': JSON.stringify({ private_key: pem('PRIVATE KEY', keyLines('MIIE')) }),
  'a Google key': `AIza${noise(35)}`,
  'a Google client secret': `GOCSPX-${noise(28)}`,
  'an Anthropic OAuth token': `sk-ant-oat01-${noise(95)}`,
  'an OpenAI key of another length': `sk-proj-${noise(48)}`,
  'a Stripe webhook secret': `whsec_${noise(32)}`,
  'a GitLab runner token': `glrt-${noise(20)}`,
  'a PyPI token': `pypi-AgE${noise(80)}`,
  'a DigitalOcean token': `dop_v1_${noise(64, HEX)}`,
  'an Azure connection string': `AccountName=a;AccountKey=${noise(86)}==`,
  'a Postgres URL': `postgres://app:${noise(14)}@db.acme.test/app`,
  'a Redis URL': `rediss://:${noise(20)}@cache.acme.test:6380`,
  'a key of no known vendor': `const apiKey = "${noise(32)}";`,
  'a key in Go': `apiKey := "${noise(32)}"`,
  'a key in PHP': `'api_key' => '${noise(32)}'`,
  'a key in XML': `<apiKey>${noise(32)}</apiKey>`,
  'a key with a type': `const token: string = \`${noise(40)}\`;`,
  'a key in quoted JSON': JSON.stringify(JSON.stringify({ apiKey: noise(32) })),
  'a key as a fallback': `process.env.API_KEY ?? '${noise(32)}'`,
  'a key with punctuation': `SECRET_KEY = '${noise(10)}!@#${noise(12)}(*${noise(25)}'`,
  'a key that ends a sentence': `Use api_key=${noise(32)}.`,
  'a bearer token': `Authorization: 'Bearer ${noise(40)}'`,
  'a Rails secret': `secret_key_base: ${noise(128, HEX)}`,
  'an xAI key': `xai-${noise(80)}`,
  'an age key': `AGE-SECRET-KEY-1${noise(58, UPPER + DIGITS)}`,
  'a Discord webhook': `https://discord.com/api/webhooks/${'12345678901234567'}/${noise(68)}`,
  'a Telegram token': `${noise(10, DIGITS)}:AA${noise(33)}`,
  'a token after an escaped line break': JSON.stringify(`one\n${GITHUB_TOKEN}`),
};
