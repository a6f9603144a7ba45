import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const matches = (hook, by = {}) =>
  ['author', 'event', 'command'].every((key) => by[key] === undefined || by[key] === hook[key]);

/** The adapter for the brain `notepad`, and null for any other. */
export const getBrainHooks = ({ slug, repoPath }) => {
  if (slug !== 'notepad') return null;

  const file = join(repoPath, '.notepad/hooks.json');
  const read = () => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : []);
  const write = (hooks) => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${JSON.stringify(hooks, null, 2)}\n`);
  };
  const find = (unique) => read().find((hook) => matches(hook, unique)) ?? null;
  const without = (unique) => read().filter((hook) => !matches(hook, unique));
  const upsert = async ({ hook }) => {
    write([...without(hook), hook]);
    return hook;
  };

  return {
    slug,
    dao: {
      get: {
        one: async ({ by }) => find(by.unique),
        all: async ({ by } = {}) => read().filter((hook) => matches(hook, by)),
      },
      set: { upsert, findsert: async ({ hook }) => find(hook) ?? upsert({ hook }) },
      del: async ({ by }) => write(without(by.unique)),
    },
  };
};
