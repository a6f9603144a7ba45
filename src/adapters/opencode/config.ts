import { isPackageAuthor, RUNTIME_AUTHOR } from '../../domain/author';
import type { BrainConfig, ConfigFiles, WantedConfig } from '../../domain/BrainAdapter';
import { joinPlanParts, type PlanPart } from '../../domain/Plan';
import { editJson, type JsonEdit } from '../../support/editJson';
import { errorAt, parseJsonDocument } from '../../support/JsonDocument';
import { planGeneratedFile } from '../shared/planGeneratedFile';
import { mentionsRuntime, RUN } from '../shared/runtimeCommand';
import { RUNTIME_PROBLEMS } from '../table/describeDrift';

// where both are there, OpenCode merges them
const SETTINGS = ['opencode.jsonc', 'opencode.json'];
// it adds this key to a file that lacks it
const HEADER = { $schema: 'https://opencode.ai/config.json' };
// named in the settings, since rhachet fails where it sees a folder `.opencode/`
const PLUGIN = `./${RUN}-opencode`;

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
    {
      kind: 'misplaced',
      author,
      file: path,
      line: 1,
      event: null,
      command: /^ \* command: (.*)/m.exec(text)?.[1] ?? null,
      problem: 'is a plugin that rhachet generated, which OpenCode loads but never fires',
    },
  ],
  changes: [{ path, before: text, after: null }],
});

const planSettings = (files: ConfigFiles, config: WantedConfig): Partial<PlanPart> => {
  const present = SETTINGS.filter((file) => files.has(file));
  const file = present.find((file) => files.text(file)?.includes(PLUGIN)) ?? present[0] ?? 'opencode.json';
  const isWanted = config.runtimeEvents.length > 0;
  if (!isWanted && !files.text(file)?.includes(PLUGIN)) return {};

  const document = parseJsonDocument({
    file,
    text: files.text(file),
    allowsComments: true,
    allowsTrailingCommas: true,
  });
  const { plugin = [] } = document.value;
  if (!Array.isArray(plugin)) throw errorAt({ document, path: ['plugin'], problem: 'must be a list' });
  const at = plugin.indexOf(PLUGIN);
  if (isWanted === at >= 0) return {};

  const adding: JsonEdit[] = [
    ...(document.original === null ? [{ set: ['$schema'], value: HEADER.$schema }] : []),
    'plugin' in document.value ? { append: ['plugin'], value: PLUGIN } : { set: ['plugin'], value: [PLUGIN] },
  ];
  const text = editJson({
    document,
    edits: isWanted ? adding : [{ remove: plugin.length > 1 ? ['plugin', at] : ['plugin'] }],
  });
  const isEmptied = text.replace(/\s/g, '') === JSON.stringify(HEADER) && !config.isKnownByFile;
  const kind = isWanted ? 'missing' : 'stale';
  const finding = {
    kind,
    author: RUNTIME_AUTHOR,
    file,
    line: document.lineOf(['plugin']),
    event: null,
    command: null,
  } as const;
  return {
    findings: [{ ...finding, problem: RUNTIME_PROBLEMS[kind] as string }],
    changes: [{ path: file, before: document.original, after: isEmptied ? null : text }],
  };
};

/** the settings name one plugin, which lies in the committed runtime */
export const opencodeConfig = (): BrainConfig => ({
  home: 'opencode.json',
  files: [...SETTINGS, FORMAT_1_PLUGIN],
  folders: [{ path: '.opencode' }, { path: FOLDER, reads: RHACHET_PLUGIN_NAME }],
  isDetected: (files) => files.names('.opencode') !== null || SETTINGS.some((file) => files.has(file)),
  open: (files) => {
    const rhachetPlugins = findRhachetPlugins(files);
    return {
      owners: rhachetPlugins.flatMap(({ author }) => author ?? []),
      readHooks: () => ({}),
      plan: (config) => {
        const old = files.text(FORMAT_1_PLUGIN);
        return joinPlanParts([
          planSettings(files, config),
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
