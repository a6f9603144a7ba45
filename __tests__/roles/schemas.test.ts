import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { safeParse } from 'valibot';
import { roleSchema } from '../../src/roles/parseRole';
import { settingsSchema } from '../../src/roles/readSettings';
import { testFileSchema } from '../../src/trial/testFileSchema';
import { PRODUCT } from '../harness/TestProject';

const VALIDATORS = { settings: settingsSchema(), role: roleSchema, test: testFileSchema() };

const roleWith = (hook: object, event = 'onTool'): object => ({
  slug: 'a',
  hooks: { onBrain: { [event]: [hook] } },
});
const aCase = { try: ['stop'], expect: 'allowed' };

test.each<[keyof typeof VALIDATORS, boolean, object]>([
  [
    'settings',
    true,
    { $schema: 'x', roles: ['guard'], audit: { beads: true }, guard: { allowPaths: ['a'] } },
  ],
  ['settings', false, { role: ['guard'] }],
  ['settings', false, { failMode: 'shut' }],
  ['role', true, { $schema: 'x', ...roleWith({ command: 'a', timeout: 'PT5S', filter: { what: 'Bash' } }) }],
  ['role', true, roleWith({ command: 'a', timeout: { minutes: 1 }, except: ['codex'] }, 'onSessionEnd')],
  ['role', false, { hooks: {} }],
  ['role', false, roleWith({ timeout: 'PT5S' }, 'onStop')],
  ['role', false, roleWith({ command: 'a', timeout: 5 })],
  ['role', false, roleWith({ command: 'a', filter: { what: 'Bash', when: 'during' } })],
  ['test', true, { $schema: 'x', cases: [{ ...aCase, files: { a: { before: '' } } }], skip: ['*'] }],
  ['test', false, { cases: [{ ...aCase, expect: 'denied' }] }],
  ['test', false, { cases: [{ ...aCase, say: 'x' }] }],
])('the shipped schema "%s" and its validator both say %s to %j', (name, isValid, value) => {
  const shipped = JSON.parse(readFileSync(`${PRODUCT}/dist/schemas/${name}.json`, 'utf8'));
  expect([new Ajv().validate(shipped, value), safeParse(VALIDATORS[name], value).success]).toEqual([
    isValid,
    isValid,
  ]);
});
