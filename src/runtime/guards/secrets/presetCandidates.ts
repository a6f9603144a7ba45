/**
 * .what = for each secretlint rule in use: what it finds, and a loose shape around all that it could match
 * .why = loading the rules costs more than the rest of a hook, and some are slow on long text, so they see candidates only
 * .note = `x{9}x*` stands for `x{9,}`, which overflows the regex engine's stack on a run of megabytes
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
  // the rule reads far ahead from each `ghs_`, so a candidate holds one at most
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
