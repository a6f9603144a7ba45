import type { Machine } from '../../domain/Agent';
import { likely, type Problem } from '../../domain/Problem';
import { quoteForShell } from '../../support/text';
import { CLAUDE_SETTINGS } from './config';

/** A committed setting enables a plugin for the whole team, but installs it for no one. */
export const judgePlugins = ({ read }: Machine): Problem[] => {
  const enabled = (file: string): Record<string, unknown> => Object(read(file).enabledPlugins);
  const installed = Object(read('~/.claude/plugins/installed_plugins.json').plugins);
  const marketplaces = read('~/.claude/plugins/known_marketplaces.json');
  const personal = enabled('.claude/settings.local.json');
  return Object.entries(enabled(CLAUDE_SETTINGS)).flatMap(([id, isOn]) => {
    const marketplace = id.split('@')[1] ?? 'builtin';
    // The plugins of a marketplace that is a local folder load from there, with no install.
    const isAtHand =
      marketplace === 'builtin' || Object(marketplaces[marketplace]).source?.source === 'directory';
    if (!isOn || personal[id] === false || isAtHand || Object.hasOwn(installed, id)) return [];
    const first = marketplaces[marketplace] ? '' : `add the marketplace ${marketplace}, and `;
    return likely(
      'plugin-missing',
      `${CLAUDE_SETTINGS} enables the plugin ${id}, which is not installed, so none of its hooks runs here`,
      `${first}run \`claude plugin install ${quoteForShell(id)}\``,
    );
  });
};
