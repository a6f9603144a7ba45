import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hookCall, installPeer, makeProject, makeRoles } from '../project.mjs';

const CONFIG = `import { defineConfig, hook } from 'rhachet-hooks';
const banned: string[] = ['yarn'];
export default defineConfig({
  hooks: [
    hook().id('no-yarn').name('No yarn').on('shell:before').do(async (ctx, next) => {
      if (banned.some((word) => ctx.event.command.startsWith(word))) ctx.results.push({ blocked: true, reason: 'use npm' });
      else await next();
    }).build(),
  ],
});
`;

const brains = ['codex'];
const before = (tool_name, tool_input) => ({ hook_event_name: 'PreToolUse', tool_name, tool_input });
const shell = (command) => before('Bash', { command });

const commandsProject = (count) => {
  const onTool = Array.from({ length: count }, (_, index) => ({
    command: `true ${index}`,
    timeout: 'PT5S',
    filter: { what: 'Bash' },
  }));
  return makeProject({ roles: [{ slug: 'few', hooks: { onBrain: { onTool } } }], settings: { brains } });
};

const sourceOf = (megabytes) => {
  const line = (index) =>
    `export const token${index} = lookUp('key-${index}', { password: process.env.PASSWORD });\n`;
  return Array.from({ length: (megabytes * 2 ** 20) / line(100_000).length }, (_, index) => line(index)).join(
    '',
  );
};

// one command for each path through the guards: a routine one, one that must be parsed, and one that is refused
const COMMANDS = [
  ['a routine command', 'git status && npm test'],
  ['a command to parse', 'find src -name "*.ts" | xargs grep -l TODO > todo.txt'],
  ['a refused command', 'git reset --hard', true],
];

export default () => {
  const guarded = makeProject({ roles: [], settings: { brains, roles: ['guard'] } });
  const configured = makeProject({
    roles: [],
    settings: { brains },
    files: { 'rhachet-hooks.config.ts': CONFIG },
  });
  const peer = installPeer('cc-safety-net', '2.4.5');
  const peerBin =
    peer && join(peer, JSON.parse(readFileSync(join(peer, 'package.json'), 'utf8')).bin['cc-safety-net']);
  const unmatched = (hooks) =>
    hookCall(makeProject({ roles: makeRoles(hooks), settings: { brains } }), before('Read', {}));
  return {
    cases: [
      { name: 'run, none of 30 hooks matches', ...unmatched(30), target: 1.15 },
      { name: 'run, none of 3000 hooks matches', ...unmatched(3000) },
      { name: 'run, 1 command matches', ...hookCall(commandsProject(1), shell('ls')) },
      { name: 'run, 8 commands match', ...hookCall(commandsProject(8), shell('ls')) },
      { name: 'run, a TypeScript config', ...hookCall(configured, shell('yarn')), status: 2, target: 1.5 },
      ...COMMANDS.flatMap(([name, command, isRefused]) => {
        const call = hookCall(guarded, shell(command));
        const ofPeer = {
          ...call,
          name: `cc-safety-net 2.4.5, ${name}`,
          args: [peerBin, 'hook', '--claude-code'],
          prints: isRefused ? 'deny' : '',
        };
        return [{ name: `guard, ${name}`, ...call, status: isRefused ? 2 : 0 }, ...(peer ? [ofPeer] : [])];
      }),
      ...[1, 10].map((megabytes) => ({
        name: `guard, a write of ${megabytes} MB`,
        ...hookCall(guarded, before('Write', { file_path: 'big.ts', content: sourceOf(megabytes) })),
        rounds: 5,
      })),
    ],
  };
};
