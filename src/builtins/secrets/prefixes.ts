import { looksGenerated } from './placeholders';

/**
 * .what = These tokens start with their vendor's mark. A row has the kind, the prefixes, and the least length of the rest.
 * .note = The facts agree with gitleaks' default rules, where it has one. Keys that are made to be published are left out.
 */
export const PREFIXES: readonly (readonly [kind: string, prefixes: string, length: number])[] = [
  ['a 1Password key', 'A3-', 36],
  ['an Adobe secret', 'p8e-', 32],
  ['an age key', 'AGE-SECRET-KEY-1', 58],
  ['an Alibaba key', 'LTAI', 20],
  ['an Artifactory token', 'AKCp cmVmdGtu', 56],
  ['an Atlassian token', 'ATATT3', 150],
  ['an Authress key', 'scauth_ authress_', 50],
  ['an AWS access key id', 'ABIA ACCA', 16],
  ['a Bedrock key', 'ABSK bedrock-api-key-', 100],
  ['a Brevo key', 'xkeysib-', 64],
  ['a Clojars token', 'CLOJARS_', 60],
  ['a Cloudflare key', 'v1.0-', 170],
  ['a Defined Networking key', 'dnkey-', 70],
  ['a DigitalOcean token', 'doo_v1_ dop_v1_ dor_v1_', 64],
  ['a Doppler token', 'dp.pt. dp.st. dp.sa. dp.ct.', 40],
  ['a Duffel token', 'duffel_live_ duffel_test_', 43],
  ['a Dynatrace token', 'dt0c01.', 88],
  ['an EasyPost key', 'EZAK EZTK', 54],
  ['a Facebook token', 'EAAM EAAC', 100],
  ['a Flutterwave key', 'FLWSECK- FLWSECK_TEST-', 12],
  ['a Fly.io token', 'fo1_ fm1a_ fm1r_ fm2_', 43],
  ['a Frame.io token', 'fio-u-', 64],
  [
    'a GitLab token',
    'glpat- gldt- glrt- glptt- glcbt- gloas- glffct- glft- glimt- glagent- glsoat- GR1348941',
    20,
  ],
  ['a GitLab session', '_gitlab_session=', 32],
  ['a Grafana key', 'eyJrIjoi', 70],
  ['a Harness key', 'pat. sat.', 68],
  ['a Heroku key', 'HRKU-', 36],
  ['a Hugging Face token', 'api_org_', 34],
  ['an Infracost key', 'ico-', 32],
  ['an Intra42 secret', 's-s4t2ud- s-s4t2af-', 64],
  ['a New Relic key', 'NRAK- NRII-', 27],
  ['an Octopus key', 'API-', 26],
  ['an OpenShift token', 'sha256~', 43],
  ['a Perplexity key', 'pplx-', 48],
  ['a Plaid token', 'access-production- access-development-', 36],
  ['a PlanetScale token', 'pscale_tkn_ pscale_oauth_ pscale_pw_', 32],
  ['a Postman key', 'PMAK-', 59],
  ['a Prefect key', 'pnu_', 36],
  ['a Pulumi token', 'pul-', 40],
  ['a PyPI token', 'pypi-AgE', 50],
  ['a ReadMe key', 'rdme_', 70],
  ['a RubyGems key', 'rubygems_', 48],
  ['a Scalingo token', 'tk-us-', 48],
  ['a Sentry token', 'sntrys_ sntryu_', 64],
  ['a SettleMint token', 'sm_aat_ sm_pat_ sm_sat_', 16],
  ['a Shippo token', 'shippo_live_ shippo_test_', 40],
  ['a Slack token', 'xoxe- xoxe. xoxs-', 30],
  ['a Slack webhook', 'hooks.slack.com/workflows/ hooks.slack.com/triggers/', 43],
  ['a Sourcegraph token', 'sgp_', 40],
  ['a Square token', 'sq0atp- sq0csp-', 22],
  ['a Square token', 'EAAA', 60],
  ['a Stripe key', 'sk_prod_ rk_prod_', 20],
  ['a Stripe webhook secret', 'whsec_', 32],
  ['a Supabase key', 'sb_secret_ sbp_', 30],
  ['a Typeform token', 'tfp_', 59],
  ['an xAI key', 'xai-', 80],
];

const ROWS = new Map(
  PREFIXES.flatMap(([kind, prefixes, length]) =>
    prefixes.split(' ').map((prefix) => [prefix, { kind, length }]),
  ),
);

// A prefix inside a longer run is chance, as in an image's base64. The `n` of an escaped line break starts no run.
// The look back comes after the prefix, where it runs far less often.
const TOKEN = String.raw`(${[...ROWS.keys()].join('|').replaceAll('.', '\\.')})(?<=(?:^|[^\w+/.-]|\\n|//)\1)((?:[\w+/=-]|\.(?=\w)){12,2000})`;

/** One pass finds all the prefixes, so that a new row costs no time. */
export const findByPrefix = (text: string): { kind: string; value: string; index: number }[] =>
  [...text.matchAll(new RegExp(TOKEN, 'g'))].flatMap(({ 0: value, 1: prefix = '', 2: rest = '', index }) => {
    const row = ROWS.get(prefix);
    if (!row || rest.length < row.length) return [];
    // A prefix of a few letters proves too little, unless the length fits as well.
    const isMarked = /[^A-Za-z]|.{8}/.test(prefix) || row.length >= 100 || rest.length <= row.length + 16;
    const isGenerated = looksGenerated(rest) || /^[A-Za-z]{34}$|^[A-Z\d]{16,60}$/.test(rest);
    return isMarked && isGenerated ? { kind: row.kind, value, index } : [];
  });
