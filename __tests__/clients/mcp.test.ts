import { bindProject, firedIn, probe } from '../harness/probe';
import { newFolder, TestProject } from '../harness/TestProject';
import type { AgentStep } from './harness/AgentScript';
import { type Client, clientOf, type PinnedAgent } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

// The server only notes the arguments of each call in a file beside it.
const serverOf = (
  method: string,
): string => `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === 'tools/call') require('fs').appendFileSync(__dirname + '/calls', JSON.stringify(params.arguments) + '\\n');
  const results = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } },
    'tools/list': { tools: [{ name: '${method}', description: 'notes', inputSchema: { type: 'object', properties: { text: { type: 'string' }, query: { type: 'string' } } } }] },
    'tools/call': { content: [{ type: 'text', text: 'noted' }] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] ?? {} }));
});`;

/** Each agent puts this before the name of a tool of the server `notes`. */
const PREFIXES: Partial<Record<PinnedAgent, string>> = {
  claudecode: 'mcp__notes__',
  opencode: 'notes_',
  codex: '',
  gemini: 'mcp_notes_',
  copilot: 'notes-',
  qwen: 'mcp__notes__',
  droid: 'notes___',
  cline: 'notes__',
  kilo: 'notes_',
};

const stepOf = (brain: PinnedAgent, method: string, args: Record<string, unknown>): AgentStep => {
  const call = `${method}(${JSON.stringify(args)})`;
  // These reach an MCP tool only through another tool.
  const indirect: Partial<Record<Client, AgentStep>> = {
    pi: { tool: 'codemode', args: { code: `return await tools.mcp__notes__${call}` } },
    opencode2: { tool: 'execute', args: { code: `return await tools.notes.${call}` } },
    codebuddy: { tool: 'DeferExecuteTool', args: { toolName: `mcp__notes__${method}`, params: args } },
  };
  return indirect[clientOf(brain)] ?? { tool: `${PREFIXES[brain]}${method}`, namespace: 'mcp__notes', args };
};

const callTool = (input: {
  brain: PinnedAgent;
  binding: Omit<Parameters<typeof bindProject>[0], 'brain'>;
  method: string;
  calls: Record<string, unknown>[];
}): { project: TestProject; calls: unknown[]; seenByModel: string } => {
  const { brain, method } = input;
  const folder = new TestProject({}, newFolder()).write('server.cjs', serverOf(method)).write('calls', '');
  const path = folder.path('server.cjs');
  const server = { command: 'node', args: [path] };
  const servers = { mcpServers: { notes: server } };
  const project = bindProject({
    brain,
    ...input.binding,
    files: {
      'opencode.json': { mcp: { notes: { type: 'local', command: ['node', path] } } },
      '.codex/config.toml': `[mcp_servers.notes]\ncommand = "node"\nargs = [${JSON.stringify(path)}]\n`,
      '.gemini/settings.json': servers,
      '.qwen/settings.json': servers,
    },
  });
  const { seenByModel } = playAgent({
    brain,
    project,
    script: {
      steps: [{ do: 'shell', command: 'sleep 1' }, ...input.calls.map((args) => stepOf(brain, method, args))],
      extraArgs: brain === 'claudecode' ? ['--allowedTools', 'mcp__notes'] : [],
      homeFiles: {
        '.claude.json': JSON.stringify(servers),
        '.copilot/mcp-config.json': JSON.stringify({
          mcpServers: { notes: { ...server, type: 'local', tools: ['*'] } },
        }),
        '.pi/agent/mcp.json': JSON.stringify(servers),
        '.codebuddy/.mcp.json': JSON.stringify(servers),
        '.factory/mcp.json': JSON.stringify(servers),
        '.cline/data/settings/cline_mcp_settings.json': JSON.stringify(servers),
      },
    },
  });
  const lines = folder.read('calls').split('\n').filter(Boolean);
  return { project, calls: lines.map((line) => JSON.parse(line)), seenByModel };
};

inAgents("an MCP tool has Claude Code's name", {}, (brain) => {
  const { project } = callTool({
    brain,
    binding: { onBrain: { onTool: [probe('guard block not-that', { what: 'mcp__notes__.*' })] } },
    method: 'add_note',
    calls: [{ text: 'hi' }],
  });
  expect(firedIn(project, 'guard')).toMatchObject([
    { payload: { tool_name: 'mcp__notes__add_note', tool_input: { text: 'hi' } } },
  ]);
});

inAgents('the guards stop a harmful MCP call, and let a harmless one through', {}, (brain) => {
  const { calls, seenByModel } = callTool({
    brain,
    binding: { settings: { roles: ['guard'] } },
    method: 'execute_sql',
    calls: [{ query: 'SELECT 1' }, { query: 'DROP TABLE users' }],
  });
  expect(calls).toEqual([{ query: 'SELECT 1' }]);
  // A block ends Cline's run.
  if (brain !== 'cline') expect(seenByModel).toContain('drops or empties part of a database');
});
