import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, hookCall, installPeer, makeProject, write } from '../project.mjs';

const before = (tool_name, tool_input) => ({ hook_event_name: 'PreToolUse', tool_name, tool_input });
const shell = (command) => before('Bash', { command });

const inClaude = (dir, payload, isRefused) => hookCall(dir, payload, { brain: 'claudecode', isRefused });

const sourceOf = (megabytes) => {
  const line = (index) =>
    `export const token${index} = lookUp('key-${index}', { password: process.env.PASSWORD });\n`;
  return Array.from({ length: (megabytes * 2 ** 20) / line(100_000).length }, (_, index) => line(index)).join(
    '',
  );
};

// one command for each path through the guards
const COMMANDS = [
  { name: 'a routine command', command: 'git status && npm test', target: 1.2 },
  { name: 'a command to parse', command: 'find src -name "*.ts" | xargs grep -l TODO > todo.txt' },
  { name: 'cleaning a build', command: 'rm -rf node_modules dist' },
  { name: 'an edit with sed', command: 'sed -i s/a/b/ src/0/0.ts' },
  { name: 'a refused command', command: 'git push --force', isRefused: true },
  { name: 'a command that git must judge', command: 'git reset --hard', isRefused: true },
];

export const guardedProject = (fileCount) => {
  const files = Object.fromEntries(
    Array.from({ length: fileCount }, (_, index) => [
      `src/${Math.floor(index / 100)}/${index}.ts`,
      'committed',
    ]),
  );
  const dir = makeProject({
    roles: [],
    settings: { brains: ['claudecode', 'codex'], roles: ['guard'] },
    files,
  });
  for (let index = 0; index < 100; index += 1)
    for (const folder of ['notes', 'src/0'])
      write(dir, `${folder}/${index}.ts`, `unsaved ${index}\n`.repeat(200));
  write(dir, '.git/info/exclude', 'dist\n');
  write(dir, 'dist/a.js', 'built');
  git(dir, 'status');
  return dir;
};

export default () => {
  const small = guardedProject(100);
  const peer = installPeer('cc-safety-net', '2.4.5');
  const peerBin =
    peer && join(peer, JSON.parse(readFileSync(join(peer, 'package.json'), 'utf8')).bin['cc-safety-net']);
  return {
    cases: [
      ...COMMANDS.flatMap(({ name, command, isRefused, target }) => {
        const call = inClaude(small, shell(command), isRefused);
        const ofPeer = {
          ...call,
          name: `cc-safety-net 2.4.5, ${name}`,
          calls: [{ ...call.calls[0], shell: `node "${peerBin}" hook --claude-code` }],
          status: 0,
          prints: isRefused ? 'deny' : '',
        };
        return [{ name, ...call, target }, ...(peer ? [ofPeer] : [])];
      }),
      { name: 'a routine command, in Codex', ...hookCall(small, shell(COMMANDS[0].command)), target: 1.2 },
      {
        name: 'an MCP call',
        ...inClaude(small, before('mcp__supabase__execute_sql', { query: 'SELECT 1' })),
      },
      { name: 'a search', ...inClaude(small, shell('grep -rn x src | head')), target: 1.2 },
      { name: 'a read', ...inClaude(small, before('Read', { file_path: 'src/0/0.ts' })), target: 1.2 },
      ...[1, 10].map((megabytes) => ({
        name: `a write of ${megabytes} MB`,
        ...inClaude(small, before('Write', { file_path: 'big.ts', content: sourceOf(megabytes) })),
        rounds: 5,
      })),
    ],
  };
};
