import { posix } from 'node:path';
import type { HookContext } from '../domain/HookDefinition';
import type { HookEventOf } from '../domain/HookEvent';
import { expandGlob, isGlob } from '../shell/expandGlob';
import { asNativePath } from '../shell/Scope';
import { type FileEffect, type Trace, UNKNOWN, UNSET } from '../shell/Trace';
import { traceShell } from '../shell/traceShell';
import { joinPath, statOf } from '../support/realPath';
import type { AllowList } from './allowList';
import { judgeDanger } from './commands/judgeDanger';
import { judgeContent } from './secrets/judgeContent';
import { isTemplate, judgePath } from './sensitivePaths';

type Context = Pick<HookContext, 'cwd' | 'state'>;
type Input = { event: HookEventOf<'shell:before'>; allow: AllowList };

const STATE_KEY = 'rhachet-hooks:shell-trace';

/** the guards of a chain share one parse, unless a hook between them has changed the command */
const traceOf = (event: Input['event'], { cwd: root, state }: Context): Trace => {
  const known = state.get(STATE_KEY) as Trace | undefined;
  if (known?.command === event.command) return known;
  const trace = traceShell({ command: event.command, cwd: joinPath(root, event.cwd), root });
  state.set(STATE_KEY, trace);
  return trace;
};

export const judgeShellDanger = ({ event, allow }: Input, context: Context): string | undefined => {
  const trace = traceOf(event, context);
  return trace.refusal ?? judgeDanger({ trace, allow });
};

export const judgeShellSecrets = async (
  { event, ...lists }: Input & { allowIn: AllowList },
  context: Context,
): Promise<string | undefined> => {
  const { refusal, changes } = traceOf(event, context);
  if (refusal) return refusal;
  for (const { path, content } of changes) {
    if (!content || /^\/dev\/(?!shm\/)/.test(path)) continue;
    const reason = await judgeContent({ path: asNativePath(path), content, ...lists }, context.cwd);
    if (reason) return reason;
  }
  return undefined;
};

/** a path that only running the command would tell, or one on another machine, may well hold a file */
const isKnownAbsent = (path: string, root: string): boolean =>
  !path.includes(UNKNOWN) &&
  !path.includes(UNSET) &&
  !isGlob(path) &&
  !statOf(asNativePath(path)) &&
  (path.startsWith(`${root}/`) || Boolean(statOf(asNativePath(posix.dirname(path)))));

/** `cp .env.example .env` is how a project is set up, and loses nothing where there is no `.env` yet */
const startsFromTemplate = ({ path, copy }: FileEffect, root: string): boolean =>
  copy?.sources.every(isTemplate) === true && (copy.keepsExisting || isKnownAbsent(path, root));

export const judgeShellPaths = async (
  { event, allow }: Input,
  context: Context,
): Promise<string | undefined> => {
  const { refusal, changes, root } = traceOf(event, context);
  if (refusal) return refusal;
  for (const change of changes.filter((change) => !startsFromTemplate(change, root)))
    for (const path of expandGlob(asNativePath(change.path))) {
      const reason = await judgePath({ path, isRemoval: change.how !== 'write', allow }, context.cwd);
      if (reason) return reason;
    }
  return undefined;
};
