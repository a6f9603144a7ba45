import { type Json, SETTINGS } from '../harness/TestProject';
import { checkOf, handWritten, hooksOf } from '../health/healthKit';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const HOMES = {
  claudecode: [SETTINGS, 'PostToolUse'],
  codex: ['.codex/hooks.json', 'PostToolUse'],
  gemini: ['.gemini/settings.json', 'AfterTool'],
  copilot: ['.github/hooks/team.json', 'PostToolUse'],
  qwen: ['.qwen/settings.json', 'PostToolUse'],
  droid: ['.factory/settings.json', 'PostToolUse'],
  codebuddy: ['.codebuddy/settings.json', 'PostToolUse'],
} as const;

const MARK = '#!/bin/sh\ntouch "$(dirname "$0")/$1"\n';
const script = { steps: [{ do: 'shell', command: 'cd hooks' } as const] };

inAgents(
  'a relative path is in doubt only where `cd` loses it',
  { only: Object.keys(HOMES) as never },
  (brain) => {
    const [file, event] = HOMES[brain as keyof typeof HOMES];
    const config = hooksOf(['hooks/mark.sh fired'], { event, matcher: '.*' });
    const project = handWritten(config, file).write('hooks/mark.sh', MARK, 0o755).commitAll();
    const codes = checkOf(project).notices.map(({ code }: Json) => code);
    playAgent({ brain, project, script });
    expect(codes).toEqual(project.has('hooks/fired') ? [] : ['path-relative']);
  },
);

inAgents(
  'dead hooks run once they are repaired, in a folder with a space',
  { only: ['claudecode'] },
  (brain) => {
    const commands = {
      relative: 'sh hooks/mark.sh',
      unquoted: '$CLAUDE_PROJECT_DIR/hooks/mark.sh',
      mode: '"$CLAUDE_PROJECT_DIR"/hooks/plain.sh',
      crlf: '"$CLAUDE_PROJECT_DIR"/hooks/crlf.sh',
    };
    const config = hooksOf(
      Object.entries(commands).map(([name, command]) => `${command} ${name}`),
      { event: 'PostToolUse' },
    );
    const project = handWritten(config, `my app/${SETTINGS}`)
      .write('my app/hooks/mark.sh', MARK, 0o755)
      .write('my app/hooks/plain.sh', MARK)
      .write('my app/hooks/crlf.sh', MARK.replaceAll('\n', '\r\n'), 0o755)
      .commitAll();
    const listFired = (): string[] => {
      playAgent({ brain, project, script: { ...script, cwd: 'my app' } });
      return Object.keys(commands).filter((name) => project.has(`my app/hooks/${name}`));
    };
    expect(listFired()).toEqual([]);
    expect(project.cli('check', '--fix', '--cwd', 'my app').status).toBe(0);
    expect(listFired()).toEqual(Object.keys(commands));
  },
);
