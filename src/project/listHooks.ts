import { visit } from 'jsonc-parser';
import { claudeCode } from '../adapters/registry';
import { type DeclaredHook, type DeclaredRole, isCommand, isMeantFor } from '../domain/DeclaredRole';
import { slotOf } from '../domain/events';
import { LOCK_FILE } from '../domain/Lock';
import { withoutOpening } from '../domain/pluginCommand';
import type { Snapshot } from '../domain/Snapshot';
import { once } from '../domain/values';
import { PROJECT_DIR, suffixOf } from '../roles/expandRoleRoot';
import type { Hook } from './Hook';
import type { Project } from './Project';
import { foldersOf } from './readEntries';

const unquoted = (command: string): string => withoutOpening(command).replace(/["']/g, '');

/** A file, and the first line on which a command stands in it as a string, with any prefix of ours. */
const openCommandLines = async (
  file: string,
  snapshot: Snapshot,
  roleFolder = '.',
): Promise<{ file: string; lineOf(command: string): number | null }> => {
  const text = (file.endsWith('.json') && (await snapshot.read(file).catch(() => null))) || '';
  const lines = once(() => {
    const found = new Map<string, number>();
    visit(text, {
      onLiteralValue: (value, _offset, _length, line) => {
        const command = String(value).replace(/^\[ -z [^;]* exit 0; /, '');
        // A role's file has the command as it was before its folder was filled in and quoted.
        const filled = command.replace(
          /\$\{(ROLE|CLAUDE_PLUGIN)_ROOT\}/g,
          () => PROJECT_DIR + suffixOf(roleFolder),
        );
        for (const key of [command, unquoted(filled)]) if (!found.has(key)) found.set(key, line + 1);
      },
    });
    return found;
  });
  return { file, lineOf: (command) => lines().get(command) ?? lines().get(unquoted(command)) ?? null };
};

/** When a declared hook fires, and what it runs. */
export const describeDeclared = (
  hook: DeclaredHook,
): Pick<Hook, 'event' | 'moment' | 'matcher' | 'name' | 'command' | 'fields'> => {
  const fields = hook as object as Hook['fields'];
  if (!isCommand(hook))
    return {
      event: hook.events.join(' '),
      moment: null,
      matcher: '*',
      name: hook.handler,
      command: null,
      fields,
    };
  const { event, matcher } = slotOf(hook);
  const command = hook.shell === 'powershell' ? null : hook.command;
  return { event, moment: event, matcher, name: hook.command, command, fields };
};

/** Each declared hook is placed in its role's file or, where the role has none, where `sync` puts it. */
const listDeclared = async ({ roles, agents, snapshot }: Project): Promise<Hook[]> => {
  if (roles.length === 0) return [];
  const [settings, lock] = await Promise.all([
    openCommandLines(claudeCode.configFile, snapshot),
    openCommandLines(LOCK_FILE, snapshot),
  ]);
  const folders = foldersOf(claudeCode, snapshot.root);
  const ofRole = async ({ author, source, root, hooks }: DeclaredRole): Promise<Hook[]> => {
    // A role package's own repository has no config in which its hooks would stand.
    const path = 'path' in source ? source.path.replace(/^\.\//, '') : root === '.' && 'package.json';
    const own = path && (await openCommandLines(path, snapshot, root));
    return hooks.map((declaration): Hook => {
      const isInSettings =
        isCommand(declaration) && agents.includes(claudeCode) && isMeantFor(declaration, claudeCode);
      const { file, lineOf } = own || (isInSettings ? settings : lock);
      const what = describeDeclared(declaration);
      const line = (): number | null => lineOf(what.name);
      return { agent: claudeCode, origin: 'declared', author, file, line, declaration, folders, ...what };
    });
  };
  return (await Promise.all(roles.map(ofRole))).flat();
};

/** The declared hooks, and then the hand-written ones. */
export const listHooks = async (project: Project): Promise<Hook[]> => {
  const [declared, configs] = await Promise.all([listDeclared(project), project.listConfigs()]);
  const unowned = configs.flatMap(({ hooks }) => hooks.filter(({ origin }) => origin === 'hand-written'));
  if (unowned.length === 0) return declared;

  // An entry that has lost its tag is drift, and its declaration stands for it.
  const keyOf = ({ event, name }: Hook): string => `${event} ${name}`;
  const declaredKeys = new Set(declared.map(keyOf));
  return [
    ...declared,
    ...unowned.filter((hook) => hook.agent !== claudeCode || hook.scope || !declaredKeys.has(keyOf(hook))),
  ];
};
