import type { Config } from '../Hook';

/** The words in a folder's name which say that no agent runs its hooks where they lie, by the reason that we give. */
const WORDS = {
  'it lies among tests': 'test|spec|e2e|eval|benchmark|testdata|fixture|mock',
  'it is an example': 'example|sample|demo|doc|reference|tutorial',
  'it is a template': 'template|scaffold|starter|boilerplate|skeleton|stub|preset|asset|resource',
  'it is a copy':
    'vendor|vendored|third[-_]?party|cache|marketplaces|archive|archived|backup|deprecated|dist',
};

const REASONS = Object.entries(WORDS).map(
  ([reason, words]) => [reason, new RegExp(`(^|[/_.-])(${words})s?($|[/_.-])`, 'i')] as const,
);

/** Why the hooks below a folder are not judged, or null where they are. */
export const whyAside = (folder: string): string | null =>
  REASONS.find(([, pattern]) => pattern.test(folder))?.[0] ?? null;

/** Keeps only the count of a config's hooks, so that no view takes them for live ones. */
export const setAside = (config: Config, reason: string | null): Config => {
  if (reason === null) return config;
  const { file, hooks } = config;
  const unjudged = hooks.length > 0 ? { file, hooks: hooks.length, reason } : config.unjudged;
  return { ...config, hooks: [], faults: [], unjudged };
};
