import { newFolder, TestProject } from '../harness/TestProject';
import type { AgentScript, AgentStep } from './harness/AgentScript';
import { AgentUi } from './harness/AgentUi';
import { inAgents } from './inAgents';

interface Walk {
  script?: AgentScript;
  /** the dialogs of a first start, each with the keys that answer it */
  dialogs: [RegExp, ...string[]][];
  ready: RegExp;
}

// the agents' own approvals are off for these commands, so that each question is one of ours
const WALKS: Record<string, Walk> = {
  claudecode: {
    script: {
      args: ['--permission-mode', 'default', '--allowedTools', 'Bash'],
      homeFiles: {
        '.claude.json': JSON.stringify({
          hasCompletedOnboarding: true,
          theme: 'dark',
          customApiKeyResponses: { approved: ['dummy-key'], rejected: [] },
        }),
      },
    },
    dialogs: [[/trust this folder/i, 'Down', 'Enter']],
    ready: /for shortcuts|mode on/,
  },
  codex: {
    script: { args: ['--dangerously-bypass-approvals-and-sandbox'] },
    dialogs: [
      [/Trust this folder/, 'Enter'],
      [/Hooks need review/, 'Enter'],
      [/Use existing model/, 'Down', 'Enter'],
      [/2 hooks need review/, 'Enter'],
      [
        /rhachet-hooks: this project's PreToolUse hooks .* Command node \S.*\/run" codex PreToolUse Mode/,
        't',
        'Escape',
        'Escape',
      ],
    ],
    ready: /Ask Codex/,
  },
  gemini: {
    script: { args: ['--model', 'gemini-2.5-pro', '--allowed-tools', 'run_shell_command'] },
    dialogs: [[/Do you trust/, 'Enter'], [/hooks have been detected in this workspace: - rhachet-hooks/]],
    ready: /Type your message/,
  },
};

const CRASHES = `import { defineConfig, hook } from 'rhachet-hooks';
const check = (ctx, next) => (ctx.event.command.includes('crash') ? ctx.event.ticket.id : next());
export default defineConfig({ hooks: [hook().id('ticket-check').on('shell:before').do(check).build()] });
`;

const turn = (command: string, name: string): AgentStep[] => [
  { do: 'shell', command },
  { say: `End of the ${name}.` },
];

inAgents(
  'a person can read what the hooks did',
  { only: ['claudecode', 'codex', 'gemini'] },
  async (brain) => {
    const project = new TestProject()
      .installProduct()
      .configure({ roles: ['guard'], brains: [brain] })
      .write('rhachet-hooks.config.mjs', CRASHES)
      .sync()
      .commitAll()
      .write('notes/plan.md', 'not saved yet\n');
    const steps = [
      // harmless even if they ran: the project has no remote, and no folder `absent`
      ...turn('git push --force origin main', 'refusal'),
      ...turn('rm -r notes', 'rescue'),
      ...turn('echo crash', 'crash'),
      ...turn('./absent/docker compose down -v', 'question'),
    ];
    const { script, dialogs, ready } = WALKS[brain] as Walk;
    const env = { ...script?.env, XDG_STATE_HOME: newFolder('state-') };
    const ui = new AgentUi({ brain, project, script: { ...script, steps, env } });
    try {
      for (const [dialog, ...keys] of dialogs) {
        await ui.waitFor(dialog);
        await ui.press(...keys);
      }
      await ui.waitFor(ready);
      const prompt = async (end: RegExp): Promise<string> => {
        await ui.press('Go.', 'Enter');
        return ui.waitFor(end);
      };

      expect(await prompt(/End of the refusal/)).toMatch(
        /overwrites history on the remote\. Push your own branch, .* or allow it with: npx /,
      );

      const id = /Copied 1 unsaved file \(notes\/plan\.md\).* undo (\w+)/.exec(
        await prompt(/End of the rescue/),
      )?.[1];
      expect(project.has('notes')).toBe(false);
      expect(project.cliWith({ env }, 'undo', id ?? 'not shown').status).toBe(0);
      expect(project.read('notes/plan.md')).toBe('not saved yet\n');

      const crashed = await prompt(/End of the crash/);
      expect(crashed).toMatch(/the hook "ticket-check" failed on shell:before: Cannot read properties/);
      expect(crashed).not.toMatch(/ at \S.*:\d+:\d+/);

      const asked = await prompt(/End of the question|Do you want to proceed/);
      expect(asked).toMatch(/This command deletes volumes, .* keep the volumes\./);
      if (brain === 'claudecode') {
        await ui.press('Down', 'Enter');
        expect(await ui.waitFor(/Interrupted/)).not.toMatch(/No such file/);
      } else expect(asked).toMatch(/cannot ask for approval here, .* the user must run it/);
    } finally {
      ui.close();
    }
  },
);
