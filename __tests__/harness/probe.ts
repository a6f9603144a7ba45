import { type Json, TestProject } from './TestProject';

// a hook as one is written for Claude Code: it logs its payload, and then does as its arguments say
const PROBE = `#!/usr/bin/env node
const fs = require('fs');
const [name, action, text = '', only = ''] = process.argv.slice(2);
const stdin = fs.readFileSync(0, 'utf8');
const payload = JSON.parse(stdin);
const exists = fs.existsSync(payload.tool_input?.file_path ?? '');
const env = { projectDir: process.env.CLAUDE_PROJECT_DIR, brain: process.env.RHACHET_HOOKS_BRAIN };
fs.appendFileSync(__dirname + '/../fired.log', JSON.stringify({ name, payload, exists, cwd: process.cwd(), env }) + '\\n');
const said = text.toUpperCase();
const applies = JSON.stringify([payload.tool_input, payload.prompt]).includes(only);
if (action === 'print') console.log(said + (payload.source ? '-' + payload.source : ''));
if (action === 'context') console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: payload.hook_event_name, additionalContext: said } }));
if (action === 'block' && applies) { console.error(said); process.exit(2); }
if (action === 'block-once' && !payload.stop_hook_active) { console.error(said); process.exit(2); }
`;

export interface Fired {
  name: string;
  payload: Json;
  /** whether the tool's file existed when the hook ran */
  exists: boolean;
  cwd: string;
  env: { projectDir?: string; brain?: string };
}

/**
 * A declaration that runs the probe: `<name> [print|context|block|block-once] [text] [only if the input holds this]`.
 * It answers with the text in capitals, so that an agent which merely echoes the command proves nothing.
 */
export const probe = (words: string, filter?: { what: string; when?: string }): object => ({
  command: `./hooks/probe.cjs ${words}`,
  timeout: 'PT20S',
  ...(filter && { filter }),
});

export const firedIn = (project: TestProject, name: string, folder = '.'): Fired[] =>
  (project.has(`${folder}/fired.log`) ? project.read(`${folder}/fired.log`) : '')
    .split('\n')
    .flatMap((line): Fired[] => (line ? [JSON.parse(line)] : []))
    .filter((fired) => fired.name === name);

/** a committed project with this package installed, synced for the brain and, as in a real team, for Claude Code */
export const bindProject = (input: {
  brain: string;
  onBrain?: object;
  settings?: { roles?: string[]; [key: string]: unknown };
  files?: Record<string, string | object>;
  dir?: string;
}): TestProject => {
  const { brain, onBrain = {}, settings = {}, files = {} } = input;
  const project = new TestProject({}, input.dir)
    .write('.gitignore', 'node_modules\nfired.log\n')
    .write('hooks/probe.cjs', PROBE, 0o755)
    .write('sub/keep', '')
    .useMechanic(onBrain)
    .installProduct()
    .configure({
      brains: ['claudecode', brain],
      ...settings,
      roles: ['mechanic', ...(settings.roles ?? [])],
    });
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  const sync = project.cli('sync');
  if (sync.status !== 0) throw new Error(`sync failed: ${sync.output}`);
  return project.commitAll();
};
