import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { hookCall, newFolder, write } from '../project.mjs';
import { guardedProject } from './guards.mjs';

const PROMPT = { hook_event_name: 'UserPromptSubmit', prompt: 'Go on.' };
const before = (tool_name, tool_input) => ({ hook_event_name: 'PreToolUse', tool_name, tool_input });

/** Each case has a store of its own. A command is only text for the guard, so its files stay for the next round. */
const caseOf = (dir, payload, { isCold, ...rest }) => {
  const call = hookCall(dir, payload, { brain: 'claudecode' });
  const state = newFolder();
  const store = join(state, 'rhachet-hooks', encodeURIComponent(dir), 'undo');
  let round = 0;
  return {
    ...call,
    env: { ...call.env, XDG_STATE_HOME: state },
    before: () => {
      write(dir, 'src/0/0.ts', `edited in round ${round++}\n`);
      for (const folder of isCold ? ['saves', 'contents'] : [])
        rmSync(join(store, folder), { recursive: true, force: true });
    },
    ...rest,
  };
};

export default () => ({
  cases: [2000, 100_000].flatMap((count) => {
    const dir = guardedProject(count);
    const of = `of ${count.toLocaleString('en')}`;
    return [
      caseOf(dir, PROMPT, {
        name: `a prompt, 200 files unsaved ${of}`,
        target: count === 2000 ? 1.8 : undefined,
      }),
      caseOf(dir, PROMPT, { name: `the first prompt, 200 files unsaved ${of}`, isCold: true }),
      caseOf(dir, before('Bash', { command: 'rm -r notes' }), {
        name: `rescue 100 new files, ${of}`,
        isCold: true,
        prints: 'Copied',
        target: 2,
      }),
      caseOf(dir, before('Write', { file_path: 'src/0/0.ts', content: 'new' }), {
        name: `replace a file, ${of}`,
      }),
    ];
  }),
});
