/** A plugin keeps what must outlast its updates in a folder of its name here, below the user's home. */
export const PLUGIN_DATA = '.local/share/rhachet-hooks/plugins';

// Reports leave this opening out, so it matches nothing that could run other code.
const OPENING =
  /^export CLAUDE_PLUGIN_ROOT="\$\{CLAUDE_PROJECT_DIR\}(?:[^"$`\\]|\\.)*" CLAUDE_PLUGIN_DATA="\$HOME[\w./-]*\/([\w-]+)"; mkdir -p "\$CLAUDE_PLUGIN_DATA"; /;

/** Gives a plugin's command the variables that Claude Code would. `root` is spelt as between double quotes. */
export const openingOf = ({ name, root }: { name: string; root: string }): string =>
  `export CLAUDE_PLUGIN_ROOT="${root}" CLAUDE_PLUGIN_DATA="$HOME/${PLUGIN_DATA}/${name}"; mkdir -p "$CLAUDE_PLUGIN_DATA"; `;

/** Gives the name of the plugin that a command came from, if any. */
export const pluginOfCommand = (command: string): string | undefined => OPENING.exec(command)?.[1];

/** Gives a command as people know it. The opening is the same for all the hooks of a plugin. */
export const withoutOpening = (command: string): string => command.replace(OPENING, '');
