import { join } from 'node:path';
import { CLI, hookCall, makeProject, write } from '../project.mjs';

// as many as fill one file of the trail, so that the reader's first file is as large as they come
const RECORDS_IN_A_FILE = 12_500;
const TOKEN = ['ghp', 'k3Jq9ZxT7mWb2Ls8Vn4Rc6Yd1Hf5Gp0AeUo7'].join('_');

const lineOf = (index) => {
  const timestamp = new Date(Date.UTC(2026, 0, 1) + index * 60_000).toISOString();
  const record = {
    v: 1,
    kind: 'step',
    runId: `session-${index >> 4}`,
    stepId: `turn-${index}`,
    runType: 'AUTOPILOT',
    agentRole: 'FOREMAN',
    stepStatus: 'completed',
    timestamp,
    inputSummary: `fix bug ${index}`,
    outputSummary: 'The parser now handles the case. '.repeat(8),
    metadata: {
      source: 'auditor',
      files: ['src/parse.ts'],
      commands: [{ command: 'npm test', exitCode: 0, timestamp }],
      blocked:
        index % 1000 === 0 ? [{ event: 'file:write', subject: '.env', reason: 'it holds secrets' }] : [],
    },
  };
  return `${JSON.stringify(record)}\n`;
};

const makeAuditedProject = (records) => {
  const dir = makeProject({ hooks: 0, settings: { brains: ['codex'], audit: true } });
  for (let file = 0; file * RECORDS_IN_A_FILE < records; file += 1) {
    const lines = Array.from({ length: RECORDS_IN_A_FILE }, (_, index) =>
      lineOf(file * RECORDS_IN_A_FILE + index),
    );
    write(join(dir, '.git/rhachet-hooks/audit'), `trail-00000${file + 1}.jsonl`, lines.join(''));
  }
  return dir;
};

const toolCall = (dir, command, session_id = 'bench') =>
  hookCall(dir, {
    hook_event_name: 'PostToolUse',
    session_id,
    tool_name: 'Bash',
    tool_input: { command },
    tool_response: 'ok',
  });

export default () => {
  const [empty, full, read] = [0, 100_000, 100_000].map(makeAuditedProject);
  const audit = (...flags) => ({ cwd: read, args: [CLI, 'audit', ...flags] });
  return {
    cases: [
      { name: 'record a tool call, empty trail', ...toolCall(empty, 'npm test'), target: 1.6 },
      { name: 'record a tool call, 100,000 records', ...toolCall(full, 'npm test'), target: 1.6 },
      { name: 'record a tool call that holds a token', ...toolCall(full, `deploy ${TOKEN}`), target: 1.6 },
      {
        name: 'after-message, 100,000 records',
        cwd: full,
        args: [CLI, 'after-message', '{}'],
        prints: 'recorded',
      },
      { name: 'audit, the latest of 100,000 records', ...audit(), prints: 'fix bug 99999', target: 5 },
      {
        name: 'audit --blocked, through 100,000 records',
        ...audit('--blocked'),
        prints: 'fix bug 0\n',
        rounds: 5,
      },
      {
        name: 'audit --limit all, 100,000 records',
        ...audit('--limit', 'all'),
        prints: 'fix bug 0\n',
        rounds: 2,
      },
    ],
  };
};
