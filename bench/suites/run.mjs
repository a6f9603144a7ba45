import { hookCall, makeProject, makeRoles } from '../project.mjs';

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

export default () => {
  const configured = makeProject({
    roles: [],
    settings: { brains },
    files: { 'rhachet-hooks.config.ts': CONFIG },
  });
  const deny = Array.from({ length: 95 }, (_, index) => `Bash(tool${index} run:*)`);
  const denying = makeProject({
    roles: [],
    settings: { brains, roles: ['permissions'] },
    files: { '.claude/settings.json': { permissions: { deny } } },
  });
  // Codex's entries have no matcher, so each tool starts the runtime before it and, with such hooks, after it
  const unmatched = (hooks) =>
    hookCall(makeProject({ roles: makeRoles(hooks), settings: { brains } }), before('Read', {}));
  return {
    cases: [
      { name: 'run, none of 30 hooks matches', ...unmatched(30), target: 1.15 },
      { name: 'run, none of 3000 hooks matches', ...unmatched(3000) },
      { name: 'run, 1 command matches', ...hookCall(commandsProject(1), shell('ls')) },
      { name: 'run, 8 commands match', ...hookCall(commandsProject(8), shell('ls')) },
      { name: 'run, a TypeScript config', ...hookCall(configured, shell('ls')), target: 1.5 },
      { name: 'run, 95 deny rules', ...hookCall(denying, shell('git status && npm test')) },
      {
        name: 'run, 95 deny rules, one matches',
        ...hookCall(denying, shell('tool7 run'), { isRefused: true }),
      },
    ],
  };
};
