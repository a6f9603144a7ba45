import { createHash } from 'node:crypto';
import { readApprovals } from '../../src/adapters/codex/approvals';

type Case = [event: string, matcher: string | undefined, keys: object, hash: string];

// Codex 0.177.4 gave these hashes, through `hooks/list` of its app server.
// prettier-ignore
const CASES: Case[] = [
  ['PreToolUse', undefined, {}, '814dc7e14f9097645f42fc81696c3a7548fe9bba71517010819a45c6c0f1fd73'],
  ['PreToolUse', 'Bash', {}, 'a74c319f83720178df5583f0c78fea39f33708b67b44f1b0ecb1cdd9ce318343'],
  [
    'PreToolUse',
    undefined,
    { statusMessage: 's' },
    '1ea84d1c13f63406db2b8b4679dc5c66e2a91df078df14ed05ccf810c0ac49a4',
  ],
  [
    'PreToolUse',
    undefined,
    { additionalContextLimit: 0 },
    '8bb5be2b52de6a6abfc622efd8d7258c23d973e77efc50be17495a6d32c82833',
  ],
  [
    'PreToolUse',
    undefined,
    { onFailure: 'block' },
    '993d32e643728bc1793e149fc87ac4997694daee774c08ef8577e72059eef018',
  ],
  [
    'PreToolUse',
    undefined,
    { async: true },
    '38be6b868ff3a037af9c9299114815338da7a6ad3d437f406b96e2652a661fe1',
  ],
  [
    'PreToolUse',
    undefined,
    { timeout: 0 },
    '95a0722eec7942f4c1d8db58502c0963bd3559d76d1789b3859479601d46716a',
  ],
  [
    'Stop',
    'x',
    { additionalContextLimit: 0 },
    '32c94b946eb34eea9d6c8c396ba68c7c2282e392adc5fd04853b8f89ecd30702',
  ],
  ['SessionEnd', undefined, {}, 'b84af245febde65ee643ae6796e1e2ec64f1cf22a7bb87291911f7b4e0eddf8e'],
  [
    'SessionEnd',
    undefined,
    { timeout: 30 },
    '0c538c5a4916ca6778014f733390e3e846d4b8a756098e33d19ba7d68932574f',
  ],
];

const isApproved = ([event, matcher, keys, hash]: Case, version = '0.177.4'): boolean => {
  const key = `/repo/.codex/hooks.json:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:0:0`;
  const config = {
    projects: { '/repo': { trust_level: 'trusted' } },
    hooks: { state: { [key]: { trusted_hash: `sha256:${hash}` } } },
  };
  const hooks = { [event]: [{ matcher, hooks: [{ type: 'command', command: 'echo é', ...keys }] }] };
  const step = readApprovals({
    root: '/repo',
    mainRoot: '/repo',
    version,
    sha256: (text) => createHash('sha256').update(text).digest('hex'),
    read: (path) => (path.endsWith('.toml') ? config : { hooks }),
  });
  return step === null;
};

test.each(CASES)('the approval of %s %s %j holds until the command changes', (event, matcher, keys, hash) => {
  expect(isApproved([event, matcher, keys, hash])).toBe(true);
  expect(isApproved([event, matcher, { ...keys, command: 'other' }, hash])).toBe(false);
});

test('an older Codex leaves the keys that it does not know out of its hash', () => {
  const [event, matcher, , hash] = CASES[0] as Case;
  const entry: Case = [event, matcher, { additionalContextLimit: 0, onFailure: 'block' }, hash];
  expect([isApproved(entry, '0.142.5'), isApproved(entry)]).toEqual([true, false]);
});
