import { redactSecrets } from '../../../src/builtins/auditor/redact/redactSecrets';
import { noise, OTHER_SAMPLES, PRESET_SAMPLES } from '../guard/fakeSecrets';
import { SILENT_FORMS, TELLING_FORMS } from './credentialForms';

const HEX = '0123456789abcdef';
const COMMIT = noise(40, HEX);
const UUID = noise(32, HEX).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

/** the values of which five characters in a row are left, or which a second pass would change */
const findLeaks = async (form: string, values: string[]): Promise<string[]> => {
  const leaks: string[] = [];
  for (const value of values) {
    const redacted = await redactSecrets(form.replace('§', () => value));
    const isLeft = [...value.slice(4)].some((_, at) => redacted.includes(value.slice(at, at + 5)));
    if (isLeft || (await redactSecrets(redacted)) !== redacted) leaks.push(redacted);
  }
  return leaks;
};

test.each([...Object.values(PRESET_SAMPLES).flat(), ...Object.values(OTHER_SAMPLES)])(
  'leaves no long piece of sample %#',
  async (sample) => {
    const redacted = await redactSecrets(`before ${sample}\nafter ${sample}`);
    expect(redacted).toMatch(/^before .*\[redacted\].*after .*\[redacted\]/s);
    expect(redacted.replace(/webhooks\/\d+/g, '')).not.toMatch(/[A-Za-z0-9]{16}/);
  },
);

test.each(TELLING_FORMS)('masks any value in %j', async (form) => {
  const values = ['hunter', 'hunter2', 'blue-horse-staple', 'p@ss#W0rd!', '839201', COMMIT, UUID];
  expect(await findLeaks(form, values)).toEqual([]);
});

test.each(SILENT_FORMS)('masks a generated value in %j', async (form) => {
  const values = [
    noise(20),
    noise(32, HEX),
    noise(64, HEX).toUpperCase(),
    noise(28, 'abcdefghijklmnopqrstuvwxyz0123456789'),
    noise(32, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'),
    Buffer.from(noise(64, HEX), 'hex').toString('base64'),
    Buffer.from(noise(60, HEX), 'hex').toString('base64url'),
    btoa('deploy:correct horse'),
  ];
  expect(await findLeaks(form, values)).toEqual([]);
});

test.each([
  ['tool -x Tr0ub4dor&3 --verbose', 'tool -x [redacted] --verbose'],
  [`use ghp_${'a'.repeat(36)}`, 'use [redacted]'],
  ['{"password": "two \\" words", "a": 1}', '{"password": [redacted], "a": 1}'],
  ["PASS='it'\\''s' run", 'PASS=[redacted] run'],
  ['DB_PASS=a&b;c,d|e run && ls', 'DB_PASS=[redacted] run && ls'],
  ['curl "a.test?token=abc&page=2"', 'curl "a.test?token=[redacted]&page=2"'],
  ['psql postgres://me:a@b/c#d@db.test/app', 'psql postgres://me:[redacted]@db.test/app'],
  ['the passphrase is correct horse battery staple. Go on', 'the passphrase is [redacted]. Go on'],
  ['password: my dog is running\nport: 1', 'password: [redacted]\nport: 1'],
  ['secret: correct horse battery', 'secret: [redacted]'],
  ["TOKEN=blue.horse PASS='$ecret' run", 'TOKEN=[redacted] PASS=[redacted] run'],
  ['password: |\n  one\n  two\nport: 1', 'password: |\n  [redacted]\nport: 1'],
  [`git clone https://${COMMIT}@acme.test/a`, 'git clone https://[redacted]@acme.test/a'],
  ['activate 7XK2Q-9MZ4W-B3VJ8-Q6TX2', 'activate [redacted]'],
])('masks the value and no more in %j', async (text, redacted) => {
  expect(await redactSecrets(text)).toBe(redacted);
});

test.each([
  `git show ${COMMIT} ${COMMIT.slice(0, 9)} -- src/components/UserProfileSettingsPanel2.tsx`,
  `git diff ${COMMIT}..HEAD~2 && gh api repos/o/r/commits/${COMMIT}/status`,
  `the token refresh broke in ${COMMIT.slice(0, 7)}`,
  `curl localhost:3000/users/${UUID} && cat /tmp/${UUID}.log`,
  `docker pull node@sha256:${noise(64, HEX)}`,
  `"integrity": "sha512-${noise(86)}=="`,
  `ls dist/index-BxK3j9Qa.js dist/main.${noise(20, HEX)}.css /tmp/tmp.Xy3kP9aB2c .git/objects/9f/${noise(38, HEX)}`,
  'cat db/migrate/20240115093000_AddOAuth2TokensToUsers.rb src/auth/token.ts password.txt',
  'npm i @types/node@20.19.43 React@18 typescript@5.6.0-dev.20240710 && pip install PyJWT==2.8.0',
  'cargo build --target x86_64-unknown-linux-musl && kubectl logs api-7d9f8b6c5d-xk2lp',
  'grep -rn "Uint8ArrayToBase64Url\\|XMLHttpRequestUpload\\|ERR_SSL_TLSV1_ALERT" src',
  'git commit -m "refresh the token on expiry"',
  'git commit -m "token: refresh it on expiry"',
  'the password is wrong, and the API key is missing',
  'mkdir -p src && docker run -p 80:80 -u 1:1 app && psql -U app -p 5432',
  'GH_TOKEN=$TOKEN gh pr list',
  'curl -H "Authorization: Bearer $TOKEN" http://localhost:3000/a',
  'docker login --password-stdin acme.test',
  'tool --token-file ~/.token --max-tokens 4096 --key server.key',
  'grep "password=" a.txt "b c"',
  'echo "PASS: all 12 tests pass"',
  'const token = process.env.TOKEN ?? readToken()',
])('keeps %s', async (text) => {
  expect(await redactSecrets(text)).toBe(text);
});
