import type { AgentConfig, ConfigFiles, WantedConfig } from '../../domain/AgentConfig';
import { isPackageAuthor } from '../../domain/author';
import { RUNTIME_FOLDER } from '../../domain/Lock';
import { joinPlanParts, type PlanPart } from '../../domain/Plan';
import { drift } from '../../domain/Problem';
import { planGeneratedFile } from '../shared/planGeneratedFile';
import { type PluginListSpec, planPluginList } from '../shared/planPluginList';
import { mentionsRuntime, RUN } from '../shared/runtimeCommand';

// The plugin is named in the settings, since rhachet fails where it sees a folder `.opencode/`.
const LIST: PluginListSpec = {
  settings: ['opencode.json', 'opencode.jsonc'],
  // Version 2 reads both keys, and version 1 only the first.
  keys: ['plugin', 'plugins'],
  // Version 2 takes only a folder.
  plugin: `./${RUNTIME_FOLDER}`,
  // OpenCode adds this key to a file that lacks it.
  header: { $schema: 'https://opencode.ai/config.json' },
  allowsComments: true,
};

// In a folder, version 1 finds only a file with an extension.
const INDEX = `${RUNTIME_FOLDER}/index.cjs`;
const INDEX_TEXT = `/* eslint-disable */
/* eslint no-inline-comments: "error" -- so that the line above never counts as unused */
// prettier-ignore
module.exports = require("./run").plugin("opencode"); // Leads to ${RUN}. \`rhachet-hooks sync\` writes this file.
`;

const FOLDER = '.opencode/plugin';
const FORMAT_1_PLUGIN = `${FOLDER}/rhachet-hooks.ts`;
const RHACHET_PLUGIN_NAME = /^rhachet-repo-.*\.ts$/;

const findRhachetPlugins = (files: ConfigFiles): { path: string; text: string; author: string | null }[] =>
  (files.names(FOLDER) ?? []).toSorted().flatMap((name) => {
    const path = `${FOLDER}/${name}`;
    const text = RHACHET_PLUGIN_NAME.test(name) ? files.text(path) : null;
    if (text === null) return [];
    const author = /^ \* author: (\S+)/m.exec(text)?.[1] ?? '';
    return [{ path, text, author: isPackageAuthor(author) ? author : null }];
  });

const removeRhachetPlugin = ({
  path,
  text,
  author,
}: ReturnType<typeof findRhachetPlugins>[number]): Partial<PlanPart> => ({
  findings: [
    drift('dead-plugin', {
      author,
      file: path,
      line: 1,

      command: /^ \* command: (.*)/m.exec(text)?.[1],
      message: 'is a plugin that rhachet generated, which OpenCode loads but never fires',
    }),
  ],
  changes: [{ path, before: text, after: null }],
});

/** A formatter may change its quotes, semicolons and blanks. */
const planIndex = (files: ConfigFiles, config: WantedConfig): Partial<PlanPart> => {
  const before = files.text(INDEX);
  const bare = (text: string): string => text.replace(/[ \t\r'";]/g, '').trim();
  const isWanted = config.runtimeEvents.length > 0;
  if (isWanted && before !== null && bare(before) === bare(INDEX_TEXT)) return {};
  return planGeneratedFile({ path: INDEX, before, wanted: isWanted ? INDEX_TEXT : null });
};

/** The settings name one plugin, which lies in the committed runtime. */
export const opencodeConfig = (): AgentConfig => ({
  files: [...LIST.settings, INDEX, FORMAT_1_PLUGIN],
  folders: [{ path: '.opencode' }, { path: FOLDER, reads: RHACHET_PLUGIN_NAME }],
  isDetected: (files) => files.names('.opencode') !== null || LIST.settings.some((file) => files.has(file)),
  open: (files) => {
    const rhachetPlugins = findRhachetPlugins(files);
    return {
      owners: rhachetPlugins.flatMap(({ author }) => author ?? []),
      readHooks: () => ({}),
      plan: (config) => {
        const old = files.text(FORMAT_1_PLUGIN);
        return joinPlanParts([
          planPluginList(LIST, files, config),
          planIndex(files, config),
          old && mentionsRuntime(old)
            ? planGeneratedFile({ path: FORMAT_1_PLUGIN, before: old, wanted: null })
            : {},
          ...rhachetPlugins
            .filter(({ author }) => !author || !config.isFrozen({ author }))
            .map(removeRhachetPlugin),
        ]);
      },
    };
  },
});
