import { MAY_HOLD_SECRET } from './mayHoldSecret';
import { OWN_RULES } from './ownRules';
import { isPlaceholder } from './placeholders';
import { findByPrefix } from './prefixes';
import { runPresetRule } from './runPresetRule';

/**
 * .what = Each row has a secretlint rule, what it finds, and a loose shape around all that it could match.
 * .why = Loading the rules costs more than the rest of a hook, and some are slow on long text, so they see candidates only.
 * .note = `x{9}x*` stands for `x{9,}`, which overflows the regex engine's stack on a run of megabytes.
 */
export const PRESET_CANDIDATES: readonly (readonly [rule: string, kind: string, candidate: RegExp])[] = [
  ['aws', 'an AWS access key id', /A[KS]IA[A-Z0-9]{16}\w*/g],
  ['aws', 'an AWS secret access key', /secret_?access_?key["']?\s*(?:=>|[:=])\s*["']?[\w/+=]{40}\w*/gi],
  ['npm', 'an npm token', /npm_\w{36}\w*|_authToken=[\w+/=.-]{16}[\w+/=.-]*/g],
  ['slack', 'a Slack token', /x(?:ox[abopr]|app)-[\w-]{16,512}/g],
  ['slack', 'a Slack webhook', /https:\/\/hooks\.slack\.com\/services\/[\w/]+/gi],
  ['openai', 'an OpenAI key', /sk-[\w-]{48}[\w-]*/g],
  ['anthropic', 'an Anthropic key', /sk-ant-[\w-]{90}[\w-]*/g],
  ['groq', 'a Groq key', /gsk_\w{52}\w*/g],
  ['huggingface', 'a Hugging Face token', /hf_\w{34}\w*/g],
  ['linear', 'a Linear key', /lin_api_\w{32}\w*/g],
  ['notion', 'a Notion token', /ntn_\w{46}\w*/g],
  ['sendgrid', 'a SendGrid key', /SG\.[\w.-]{66}(?!\w)/g],
  ['shopify', 'a Shopify token', /shp(?:pa|ca|at|ss)_\w{32}\w*/g],
  ['stripe', 'a Stripe key', /[sr]k_(?:live|test)_\w{24}\w*/g],
  // The rule reads far ahead from each `ghs_`, so a candidate holds one at most.
  ['github', 'a GitHub token', /(?:gh[pousr]|github_pat)_(?:(?!ghs_)[\w.-]){36,12100}/g],
  ['gitlab', 'a GitLab token', /glpat-[\w-]{20}[\w-]*/g],
  ['grafana', 'a Grafana token', /gl(?:c|sa)_[\w+/=]{32}[\w+/=]*/g],
  ['1password', 'a 1Password token', /ops_ey[\w+/=]{100}[\w+/=]*/g],
  ['hashicorp-vault', 'a Vault token', /hv[sbr]\.[\w-]{90}[\w-]*/g],
  ['vercel', 'a Vercel token', /vc[piark]_\w{20}\w*/g],
  ['databricks', 'a Databricks token', /dapi\w{32}[\w-]*/g],
  ['docker', 'a Docker token', /dckr_pat_[\w-]{27}[\w-]*/g],
  ['figma', 'a Figma token', /figd_[\w-]{40}[\w-]*/g],
  ['cloudflare', 'a Cloudflare token', /cf(?:k|ut|at)_\w{48}\w*/g],
  ['tailscale', 'a Tailscale key', /tskey-[\w-]{28}[\w-]*/g],
];

interface Secret {
  /** An example is `a GitHub token`. */
  kind: string;
  value: string;
  index: number;
}

const findByPreset = async (text: string): Promise<Secret[]> => {
  const secrets: Secret[] = [];
  for (const [rule, kind, shape] of PRESET_CANDIDATES) {
    const starts: number[] = [];
    const candidates: string[] = [];
    for (const { 0: match, index } of text.matchAll(shape)) {
      // Rules look at the character before a token. The `n` of an escaped line break is no part of a word.
      const start = text[index - 2] === '\\' ? index : Math.max(0, index - 1);
      starts.push(start);
      candidates.push(text.slice(start, index + match.length));
    }
    if (candidates.length === 0) continue;

    runPresetRule(rule, candidates).forEach((values, nth) => {
      let offset = -1;
      for (const value of values) {
        const candidate = candidates[nth] ?? '';
        const next = candidate.indexOf(value, offset + 1);
        offset = next < 0 ? candidate.indexOf(value) : next;
        secrets.push({ kind, value, index: (starts[nth] ?? 0) + offset });
      }
    });
  }
  return secrets;
};

const findByOwnRules = (text: string): Secret[] => {
  const secrets: Secret[] = [];
  for (const { kind, pattern, accepts } of OWN_RULES)
    for (const match of text.matchAll(pattern)) {
      const value = match[1] ?? match[0];
      if (accepts && !accepts(value, match)) continue;
      secrets.push({ kind, value, index: match.index + match[0].length - value.length });
    }
  return secrets;
};

/** .what = Finds all that has the shape of a key, token or password, in order. Two rules may find the same one. */
export const findSecretShapes = async (text: string): Promise<Secret[]> =>
  MAY_HOLD_SECRET.test(text)
    ? [...(await findByPreset(text)), ...findByPrefix(text), ...findByOwnRules(text)].sort(
        (a, b) => a.index - b.index,
      )
    : [];

/** .what = Does the same, but leaves out placeholders. */
export const findSecrets = async (text: string): Promise<Secret[]> =>
  (await findSecretShapes(text)).filter(({ value }) => !isPlaceholder(value.slice(0, 128)));
