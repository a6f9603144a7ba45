import { rmSync } from 'node:fs';
import { storeOf } from '../../../src/builtins/undo/marks';
import { readSaves, type Save } from '../../../src/builtins/undo/store';
import type { HookResult } from '../../../src/domain/HookDefinition';
import type { GuardSettings } from '../../../src/domain/Settings';
import { type Outcome, TestProject } from '../../harness/TestProject';
import { resultsOf, shell } from '../guard/askGuards';

/** With this, the built command reads the store that the hooks in this process write. */
export const SAME_STORE = { XDG_STATE_HOME: process.env.XDG_STATE_HOME };

export const UNSAVED = ['data/app.db', 'notes/a plan.md', 'src/app.ts', 'src/build/new.ts'];

export const makeProject = (): TestProject =>
  new TestProject()
    .write('.gitignore', 'node_modules\ndist\ndata\n')
    .write('src/clean.ts', 'committed\n')
    .write('src/app.ts', 'committed\n')
    .write('template/src/app.ts', 'template\n')
    .commitAll()
    .write('src/app.ts', 'edited\n')
    .write('src/build/new.ts', 'untracked\n')
    .write('notes/a plan.md', 'untracked\n')
    .write('data/app.db', 'ignored\n')
    .write('data/node_modules/a.js', 'installed\n')
    .write('dist/a.js', 'built\n');

export const LIVE = { isLive: true, sessionId: 's' } as const;

export const prompt = ({ dir }: { dir: string }): Promise<HookResult[]> =>
  resultsOf({ type: 'prompt:submit', prompt: 'Go on.', metadata: LIVE }, dir);

/** The command is only text for the guards. Each test removes or changes the files itself. */
export const announce = (
  { dir }: { dir: string },
  command: string,
  settings?: GuardSettings,
): Promise<HookResult[]> => resultsOf(shell(command, LIVE), dir, settings);

export const undo = (project: TestProject, ...args: string[]): Outcome =>
  project.cliWith({ env: SAME_STORE }, 'undo', ...args);

export const savesOf = ({ dir }: { dir: string }, kind?: Save['kind']): Save[] =>
  readSaves(storeOf(dir)).filter((save) => !kind || save.kind === kind);

export const pathsIn = (saves: Save[]): string[] =>
  saves.flatMap(({ files }) => files.map(({ path }) => path)).sort();

export const clearStore = ({ dir }: { dir: string }): void =>
  rmSync(storeOf(dir), { recursive: true, force: true });
