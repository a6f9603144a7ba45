import { bindProject, firedIn, probe } from '../harness/probe';
import { newFolder, TestProject } from '../harness/TestProject';
import type { AgentStep } from './harness/AgentScript';
import { type Client, clientOf } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const SERVER = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const results = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } },
    'tools/list': { tools: [{ name: 'add_note', description: 'adds', inputSchema: { type: 'object', properties: { text: { type: 'string' } } } }] },
    'tools/call': { content: [{ type: 'text', text: 'noted' }] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] ?? {} }));
});`;

const NATIVE_NAMES = {
  claudecode: 'mcp__notes__add_note',
  opencode: 'notes_add_note',
  codex: 'add_note',
  gemini: 'mcp_notes_add_note',
  copilot: 'notes-add_note',
  qwen: 'mcp__notes__add_note',
  droid: 'notes___add_note',
  cline: 'notes__add_note',
  kilo: 'notes_add_note',
};

inAgents("an MCP tool has Claude Code's name", {}, (brain) => {
  const path = new TestProject({}, newFolder()).write('server.cjs', SERVER).path('server.cjs');
  const server = { command: 'node', args: [path] };
  const servers = { mcpServers: { notes: server } };
  const project = bindProject({
    brain,
    onBrain: { onTool: [probe('guard block not-that', { what: 'mcp__notes__.*' })] },
    files: {
      'opencode.json': { mcp: { notes: { type: 'local', command: ['node', path] } } },
      '.codex/config.toml': `[mcp_servers.notes]\ncommand = "node"\nargs = [${JSON.stringify(path)}]\n`,
      '.gemini/settings.json': servers,
      '.qwen/settings.json': servers,
    },
  });
  const args = { text: 'hi' };
  const tool = NATIVE_NAMES[brain as keyof typeof NATIVE_NAMES];
  // these reach an MCP tool only through another tool
  const indirect: Partial<Record<Client, AgentStep>> = {
    pi: { tool: 'codemode', args: { code: "return await tools.mcp__notes__add_note({ text: 'hi' })" } },
    opencode2: { tool: 'execute', args: { code: "return await tools.notes.add_note({ text: 'hi' })" } },
    codebuddy: { tool: 'DeferExecuteTool', args: { toolName: 'mcp__notes__add_note', params: args } },
  };
  playAgent({
    brain,
    project,
    script: {
      steps: [
        { do: 'shell', command: 'sleep 1' },
        indirect[clientOf(brain)] ?? { tool, namespace: 'mcp__notes', args },
      ],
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
  expect(firedIn(project, 'guard')).toMatchObject([
    { payload: { tool_name: 'mcp__notes__add_note', tool_input: { text: 'hi' } } },
  ]);
});
