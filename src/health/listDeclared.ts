import { visit } from 'jsonc-parser';
import type { Agent } from '../domain/Agent';
import { type DeclaredRole, isCommand, isMeantFor } from '../domain/DeclaredRole';
import { slotOf } from '../domain/events';
import { LOCK_FILE } from '../domain/Lock';
import { once } from '../domain/values';
import type { Hook } from './Hook';
import type { Files } from './readHookFiles';

export type RoleToJudge = Pick<DeclaredRole, 'author' | 'source' | 'hooks'>;

/** a file, and the first line on which a command stands in it as a string, with any prefix of ours */
export const openCommandLines = async (
  file: string,
  files: Files,
): Promise<{ file: string; lineOf(command: string): number | null }> => {
  const text = (await files.read(file).catch(() => null)) ?? '';
  const lines = once(() => {
    const found = new Map<string, number>();
    visit(text, {
      onLiteralValue: (value, _offset, _length, line) => {
        const command = String(value).replace(/^\[ -z [^;]* exit 0; /, '');
        if (!found.has(command)) found.set(command, line + 1);
      },
    });
    return found;
  });
  return { file, lineOf: (command) => (file.endsWith('.json') && lines().get(command)) || null };
};

/** the roles' commands, which are written for Claude Code; each is shown in its role's file, or else where `sync` puts it */
export const listDeclared = async (input: {
  roles: RoleToJudge[];
  claude: Agent;
  isClaudeBound: boolean;
  files: Files;
}): Promise<Hook[]> => {
  const { roles, claude, files } = input;
  if (roles.length === 0) return [];
  const [settings, lock] = await Promise.all([
    openCommandLines(claude.configFile, files),
    openCommandLines(LOCK_FILE, files),
  ]);
  const ofRole = async ({ author, source, hooks }: RoleToJudge): Promise<Hook[]> => {
    const own = 'path' in source && (await openCommandLines(source.path.replace(/^\.\//, ''), files));
    return hooks.filter(isCommand).map((hook): Hook => {
      const { file, lineOf } = own || (input.isClaudeBound && isMeantFor(hook, claude) ? settings : lock);
      return {
        agent: claude,
        origin: 'declared',
        author,
        file,
        line: () => lineOf(hook.command),
        ...slotOf(hook),
        name: hook.command,
        command: hook.shell === 'powershell' ? null : hook.command,
        fields: hook as object as Hook['fields'],
        issues: [],
      };
    });
  };
  return (await Promise.all(roles.map(ofRole))).flat();
};
