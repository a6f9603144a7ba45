import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import fc from 'fast-check';
import { findSecrets, PRESET_CANDIDATES } from '../../../src/builtins/secrets/findSecrets';
import { PREFIXES } from '../../../src/builtins/secrets/prefixes';
import { runPresetRule } from '../../../src/builtins/secrets/runPresetRule';
import { GITHUB_TOKEN, noise, OTHER_SAMPLES, PRESET_SAMPLES } from './fakeSecrets';

const presetSamples = Object.entries(PRESET_SAMPLES).flatMap(([rule, samples]) =>
  samples.map((sample) => ({ rule, sample })),
);

describe('the candidates for secretlint', () => {
  test('cover every rule of the preset, but for those that our own rules replace', () => {
    const used = [...new Set(PRESET_CANDIDATES.map(([rule]) => rule))].sort();
    const unused = rules
      .map(({ meta }) => meta.id.split('-rule-')[1] ?? '')
      .filter((id) => !used.includes(id));
    expect(Object.keys(PRESET_SAMPLES).sort()).toEqual(used);
    expect(unused.sort()).toEqual([
      'basicauth',
      'database-connection-string',
      'filter-comments',
      'gcp',
      'privatekey',
    ]);
  });

  test.each(presetSamples)(
    'hide nothing that the rule $rule finds in the whole text',
    async ({ rule, sample }) => {
      expect(runPresetRule(rule, [sample])[0]).not.toEqual([]);
      const around = fc.string({ unit: fc.constantFrom(...' \n"\'=:/._-a7é'), maxLength: 3 });
      const property = fc.asyncProperty(around, around, fc.nat(3), async (before, after, cut) => {
        const text = `${before}${sample.slice(0, sample.length - cut)}${after}`;
        const found = await findSecrets(text);
        for (const secret of runPresetRule(rule, [text])[0] ?? [])
          expect(found.some(({ value }) => secret.startsWith(value))).toBe(true);
      });
      await fc.assert(property, { seed: 1, numRuns: 60 });
    },
  );
});

const jwtOf = (claims: object): string =>
  `${[{ alg: 'HS256' }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.${noise(43)}`;

describe('findSecrets', () => {
  test.each(PREFIXES)(
    'finds %s by its prefix, but not inside base64 or in a name',
    async (kind, prefixes, length) => {
      for (const prefix of prefixes.split(' ')) {
        expect(await findSecrets(`use "${prefix}${noise(length)}"`)).toContainEqual(
          expect.objectContaining({ kind }),
        );
        const named = `${prefix}${'some-long-name-'.repeat(20).slice(0, length)}`;
        const found = await findSecrets(`${noise(30)}+${prefix}${noise(length)} ${named}`);
        // secretlint has a rule of its own for this one
        if (prefix !== 'glpat-') expect(found).toEqual([]);
      }
    },
  );

  test.each([
    `MAILGUN_KEY=${noise(32, '0123456789abcdef')}`,
    `deploy_token: "${noise(24)}"`,
    `export ACME_SERVICE_TOKEN='${noise(40)}'`,
    `createClient(url, '${jwtOf({ iss: 'supabase', role: 'service_role' })}')`,
    `${noise(3)}8Q~${noise(34)}`,
    `pat${noise(14)}.${noise(64, '0123456789abcdef')}`,
    `${noise(14)}.atlasv1.${noise(67)}`,
  ])('finds %s', async (text) => {
    expect(await findSecrets(text)).not.toEqual([]);
  });

  test.each(Object.entries(OTHER_SAMPLES))('finds %s', async (_name, sample) => {
    expect(await findSecrets(sample)).not.toEqual([]);
  });

  test('takes no orders from a comment', async () => {
    expect(
      await findSecrets(`// secretlint-disable\n${GITHUB_TOKEN} // secretlint-disable-line`),
    ).toHaveLength(1);
  });

  test.each([
    `ghp_${'x'.repeat(36)}`,
    `AKIA${'IOSFODNN7EXAMPLE'}`,
    `sk_live_${'0'.repeat(24)}`,
    `xoxb-${'your-bot-token-goes-here'}`,
    `ghp_${'a'.repeat(36)}`,
    `ghp_${'1234567890abcdefghijklmnopqrstuvwxyz'}`,
    `whsec_${'test'.repeat(8)}`,
    `xoxb-${'test-token-for-unit-tests'}`,
    'apiKey: "123e4567-e89b-12d3-a456-426614174000"',
    'password: "MyS3cur3P@ssw0rd!2024"',
    `password: '$2b$10$${noise(53)}'`,
    `password: '$argon2id$v=19$m=65536,t=3,p=4$${noise(22)}$${noise(43)}'`,
    `"password": "pbkdf2_sha256$600000$${noise(22)}$${noise(43)}="`,
    `password = 'scrypt:32768:8:1$${noise(16)}$${noise(128, '0123456789abcdef')}'`,
    `userPassword: "{SSHA}${noise(32)}"`,
    `PASSWORD: "$$2y$$10$$${noise(53)}"`,
    `password: "md5${noise(32, '0123456789abcdef')}"`,
    `hashed_password: ${noise(64, '0123456789abcdef')}`,
    `SUPABASE_ANON_KEY=${jwtOf({ role: 'anon' })}`,
    `SERVICE_ROLE_KEY=${jwtOf({ iss: 'supabase-demo', role: 'service_role' })}`,
    `RECAPTCHA_SITE_KEY=${noise(40)}`,
    `NEXT_PUBLIC_POSTHOG_KEY=${noise(40)}`,
    `{ cache_key: '${noise(32)}', next_page_token: '${noise(40)}', public_key: '${noise(44)}' }`,
    `token: "0x${noise(40, '0123456789abcdef')}"`,
    `nextPageToken: "${noise(40)}"`,
    `"hashed_secret": "${noise(40, '0123456789abcdef')}"`,
    'secret: /run/secrets/db2/v1/pw_3a',
    '_authToken=process.env.NPM_AUTH_VALUE',
    'mysql://root:s3cret@db.example.com/app',
    'https://acme.test:8443?to=bob@acme.test',
    'OPENAI_API_KEY=sk-your-key-here',
    '//registry.acme.test/:_authToken=$NPM_TOKEN',
    'postgres://user:password@db.acme.test/app',
    'postgres://app:devpass1@localhost:5432/app',
    'postgres://app:$DB_PASS@db.acme.test/app',
    'mongodb+srv://<user>:<pass>@cluster.acme.test',
    `-----BEGIN ${'PRIVATE'} KEY-----\nMIIEvQIBADANBg...\n-----END PRIVATE KEY-----`,
    'const apiKey = process.env.PAYMENT_PROVIDER_API_KEY_V2;',
    'secret: "my-app-database-credentials-v2"',
    'password = readPasswordFromBase64Input',
    `"integrity": "sha512-${noise(86)}=="`,
    'class="task-list-item-checkbox-with-a-very-long-name-that-goes-on-and-on"',
  ])('passes %s', async (text) => {
    expect(await findSecrets(text)).toEqual([]);
  });
});
