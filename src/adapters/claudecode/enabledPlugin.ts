import { pluginOfCommand } from '../../domain/pluginCommand';

// A person may enable a plugin in settings that no commit holds, so only the entry itself can find that out.
// Claude Code makes the data folder of a plugin that it really runs. Where the plugin is enabled but absent, as in
// a cloud sandbox, there is no such folder, and our copy runs. Of the three settings files, the last one decides.
const skipOf = (name: string): string =>
  `d=\${CLAUDE_CONFIG_DIR:-~/.claude}; for p in "$d"/plugins/data/${name}-*; do [ -d "$p" ] && case $(grep -hos '"${name}@[^"]*": *[tf]' "$d/settings.json" "$CLAUDE_PROJECT_DIR/.claude/settings.json" "$CLAUDE_PROJECT_DIR/.claude/settings.local.json") in *t) exit 0;; esac; done; `;

/** Makes a plugin's command do nothing where Claude Code runs that plugin itself. Any other command stays as it is. */
export const withPluginSkip = (command: string): string => {
  const name = pluginOfCommand(command);
  return name ? skipOf(name) + command : command;
};

export const withoutPluginSkip = (command: string): string => {
  const name = command.startsWith('d=') && /\/plugins\/data\/([\w-]+)-\*/.exec(command)?.[1];
  return name && command.startsWith(skipOf(name)) ? command.slice(skipOf(name).length) : command;
};
