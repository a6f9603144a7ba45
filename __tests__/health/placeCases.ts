import { type Json, SETTINGS } from '../harness/TestProject';

export const CLAUDE = '.claude-plugin/plugin.json';
export const CODEX = '.codex-plugin/plugin.json';
export const GEMINI = 'gemini-extension.json';
export const USUAL = 'hooks/hooks.json';

export type Files = Record<string, object | string>;

export const eventsOf = (command: string, event = 'SessionStart'): Json => ({
  [event]: [{ hooks: [{ type: 'command', command }] }],
});

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([file, content]) => [`${folder}/${file}`, content]));

export const markdownOf = (name: string, command: string, description = 'Works with care.'): string =>
  `---\nname: ${name}\ndescription: ${description}\nhooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: ${JSON.stringify(command)}\n---\nDo the work.\n`;

/** A case has one hook, which leaves `fired/<name>` if it runs. `code` is what `check` says, and null for a sound one. */
export type Case = [code: string | null, files: (name: string) => Files];

const mark = (name: string): string => `touch fired/${name}`;
const table = (name: string): Json => ({ hooks: eventsOf(mark(name)) });
const MARK = { 'mark.sh': 'touch "fired/$1"\n' };
const through = (script: string, name: string): Files => ({
  ...MARK,
  [USUAL]: { hooks: eventsOf(`sh "${script}" ${name}`) },
});
const inVariable = (variable: string, path: string): string => `\${${variable}}${path}`;

/** The plugins that both the quick tests and the real agents get. */
export const PLUGINS: Record<'claudecode' | 'codex' | 'gemini', Record<string, Case>> = {
  claudecode: {
    script: [
      null,
      (name) => ({ [CLAUDE]: { name }, ...through(inVariable('CLAUDE_PLUGIN_ROOT', '/mark.sh'), name) }),
    ],
    bare: [null, (name) => through(inVariable('CLAUDE_PLUGIN_ROOT', '/mark.sh'), name)],
    inline: [null, (name) => ({ [CLAUDE]: { name, ...table(name) } })],
    named: [null, (name) => ({ [CLAUDE]: { name, hooks: ['./a.json'] }, 'a.json': table(name) })],
    inside: [
      null,
      (name) => ({
        [CLAUDE]: { name, hooks: './.claude-plugin/hooks.json' },
        '.claude-plugin/hooks.json': table(name),
      }),
    ],
    absent: [
      'script-missing',
      (name) => ({ [CLAUDE]: { name }, ...through(inVariable('CLAUDE_PLUGIN_ROOT', '/gone.sh'), name) }),
    ],
    relative: ['script-missing', (name) => ({ [CLAUDE]: { name }, ...through('./mark.sh', name) })],
    unwrapped: ['config-wrapped', (name) => ({ [CLAUDE]: { name }, [USUAL]: table(name).hooks })],
    wrapped: ['config-wrapped', (name) => ({ [CLAUDE]: { name, hooks: table(name) } })],
    list: [
      'config-wrapped',
      (name) => ({
        [CLAUDE]: { name },
        [USUAL]: { hooks: [{ event: 'SessionStart', command: mark(name) }] },
      }),
    ],
    undotted: ['config-unread', (name) => ({ [CLAUDE]: { name, hooks: 'a.json' }, 'a.json': table(name) })],
    misnamed: ['config-unread', (name) => ({ [CLAUDE]: { name, hooks: './b.json' }, 'a.json': table(name) })],
    misplaced: [
      'config-unread',
      (name) => ({ [CLAUDE]: { name }, '.claude-plugin/hooks.json': table(name) }),
    ],
    bom: ['config-bom', (name) => ({ [CLAUDE]: { name }, [USUAL]: `\uFEFF${JSON.stringify(table(name))}` })],
    comma: ['config-unreadable', (name) => ({ [CLAUDE]: `{ "name": "${name}", }`, [USUAL]: table(name) })],
  },
  codex: {
    script: [null, (name) => ({ [CODEX]: { name }, ...through('$PLUGIN_ROOT/mark.sh', name) })],
    inline: [null, (name) => ({ [CODEX]: { name, hooks: table(name) } })],
    named: [null, (name) => ({ [CODEX]: { name, hooks: './a.json' }, 'a.json': table(name) })],
    absent: [
      'script-missing',
      (name) => ({ [CODEX]: { name }, ...through('$CLAUDE_PLUGIN_ROOT/gone.sh', name) }),
    ],
    unwrapped: ['config-wrapped', (name) => ({ [CODEX]: { name, ...table(name) } })],
    key: ['config-stray-key', (name) => ({ [CODEX]: { name }, [USUAL]: { name, ...table(name) } })],
    bom: ['config-bom', (name) => ({ [CODEX]: { name }, [USUAL]: `\uFEFF${JSON.stringify(table(name))}` })],
    misplaced: ['config-unread', (name) => ({ [CODEX]: { name }, '.codex-plugin/hooks.json': table(name) })],
    comma: ['config-unreadable', (name) => ({ [CODEX]: `{ "name": "${name}", }`, [USUAL]: table(name) })],
  },
  gemini: {
    script: [
      null,
      (name) => ({
        [GEMINI]: { name, version: '1.0.0' },
        ...through(inVariable('extensionPath', inVariable('/', 'mark.sh')), name),
      }),
    ],
    absent: [
      'script-missing',
      (name) => ({
        [GEMINI]: { name, version: '1.0.0' },
        ...through(inVariable('extensionPath', '/gone.sh'), name),
      }),
    ],
    unwrapped: [
      'config-wrapped',
      (name) => ({ [GEMINI]: { name, version: '1.0.0' }, [USUAL]: table(name).hooks }),
    ],
    comma: [
      'config-unreadable',
      (name) => ({ [GEMINI]: `{ "name": "${name}", "version": "1.0.0", }`, [USUAL]: table(name) }),
    ],
  },
};

const invented = (file: string): Case => [
  'event-unknown',
  (name) => ({ [file]: { hooks: { ...eventsOf(mark('own')), beforeEditHook: { command: mark(name) } } } }),
];
const unread = (file: string): Case => ['config-unread', (name) => ({ [file]: table(name) })];
const ungrouped = (file: string): Case => [
  'entry-malformed',
  (name) => ({ [file]: markdownOf(name, mark(name)).replace(/- hooks:\n +- (.*)\n +/, '- $1\n      ') }),
];
const skillScript = (script: string) => (name: string) =>
  under(`.claude/skills/${name}`, {
    ...MARK,
    'SKILL.md': markdownOf(name, `sh "$CLAUDE_PLUGIN_ROOT/${script}" ${name}`),
  });

/** The cases that lie in the project itself. */
export const IN_PROJECT: typeof PLUGINS = {
  claudecode: {
    invented: invented(SETTINGS),
    stray: unread('.claude/hooks.json'),
    deeper: unread('.claude/hooks/hooks.json'),
    'skill-sound': [null, skillScript('mark.sh')],
    'skill-loose': [
      null,
      (name) => ({ [`.claude/skills/${name}/SKILL.md`]: markdownOf(name, mark(name), 'Use: when a: b') }),
    ],
    'skill-command': [null, (name) => ({ [`.claude/commands/${name}.md`]: markdownOf(name, mark(name)) })],
    'skill-flat': ungrouped('.claude/skills/skill-flat/SKILL.md'),
    'skill-flat-command': ungrouped('.claude/commands/skill-flat-command.md'),
    'skill-matcher-map': [
      'entry-malformed',
      (name) => ({
        [`.claude/skills/${name}/SKILL.md`]: markdownOf(name, mark(name)).replace(
          '- hooks:',
          '- matcher:\n        tool_name: Bash\n      hooks:',
        ),
      }),
    ],
    'agent-flat': ungrouped('.claude/agents/agent-flat.md'),
    // This one comes last, since `sh` exits 2 for an absent script, which refuses any later tool.
    'skill-absent': ['script-missing', skillScript('gone.sh')],
    'agent-sound': [null, (name) => ({ [`.claude/agents/team/${name}.md`]: markdownOf(name, mark(name)) })],
    'agent-absent': [
      'script-missing',
      (name) => ({ [`.claude/agents/${name}.md`]: markdownOf(name, `./gone.sh ${name}`) }),
    ],
  },
  codex: { invented: invented('.codex/hooks.json'), deeper: unread('.codex/hooks/hooks.json') },
  gemini: {
    invented: invented('.gemini/settings.json'),
    stray: unread('.gemini/hooks.json'),
    deeper: unread('.gemini/hooks/hooks.json'),
  },
};
