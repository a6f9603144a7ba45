// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings hold the variables of hook commands.
import { newFolder, type TestProject } from '../harness/TestProject';
import { add, newRepository, urlOf } from '../setup/sourceKit';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const GATE = `#!/bin/sh
test -d "$CLAUDE_PLUGIN_DATA" || exit 0
echo "$CLAUDE_PLUGIN_ROOT" >> "$CLAUDE_PROJECT_DIR/fired"
if grep -q "$(cat "$CLAUDE_PLUGIN_ROOT/word")"; then echo "the gate is shut" >&2; exit 2; fi
`;

const newPlugin = (): TestProject =>
  newRepository()
    .write('.claude-plugin/plugin.json', { name: 'gate' })
    .write('.claude-plugin/marketplace.json', {
      name: 'acme',
      owner: { name: 'acme' },
      plugins: [{ name: 'gate', source: './' }],
    })
    .write('hooks/hooks.json', {
      hooks: {
        PreToolUse: [
          { matcher: 'Bash', hooks: [{ type: 'command', command: '${CLAUDE_PLUGIN_ROOT}/gate.sh' }] },
        ],
      },
    })
    .write('gate.sh', GATE, 0o755)
    .write('word', 'forbidden\n')
    .commitAll();

const script = {
  steps: ['touch allowed', 'touch forbidden'].map((command) => ({ do: 'shell' as const, command })),
};

inAgents("a plugin's hook refuses in a fresh clone, with its source gone", {}, (brain) => {
  const plugin = newPlugin();
  const project = add(newRepository(), urlOf(plugin, ''), '--hooks', 'claudecode', brain);
  plugin.remove('.');
  const dir = newFolder('my clone-');
  project.git('clone', '-q', '.', dir);
  const clone: TestProject = Object.assign(Object.create(project), { dir });

  playAgent({ brain, project: clone, script });
  expect([clone.has('allowed'), clone.has('forbidden')]).toEqual([true, false]);
  expect(clone.read('fired')).toBe(`${dir}/.rhachet-roles/gate\n`.repeat(2));
});

for (const isInstalled of [true, false])
  inAgents(
    `a plugin that is also enabled, and ${isInstalled ? 'installed' : 'absent'}, fires once`,
    { only: ['claudecode'] },
    (brain) => {
      const plugin = newPlugin();
      const project = add(newRepository(), urlOf(plugin, ''));
      const settings = {
        enabledPlugins: { 'gate@acme': true },
        extraKnownMarketplaces: isInstalled
          ? { acme: { source: { source: 'directory', path: plugin.dir } } }
          : {},
      };
      const homeFiles = { '.claude/settings.json': JSON.stringify(settings) };
      playAgent({ brain, project, script: { ...script, homeFiles } });
      expect(project.has('forbidden')).toBe(false);
      expect(project.read('fired')).toBe(
        `${isInstalled ? plugin.dir : project.path('.rhachet-roles/gate')}\n`.repeat(2),
      );
    },
  );
