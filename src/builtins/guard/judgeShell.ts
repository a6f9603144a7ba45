import type { HookContext } from '../../domain/HookDefinition';
import type { HookEventOf } from '../../domain/HookEvent';
import { asNativePath } from '../../shell/Scope';
import type { Trace } from '../../shell/Trace';
import { traceShell } from '../../shell/traceShell';
import { joinPath } from '../../support/realPath';
import { rescueCommand } from '../undo/rescueCommand';
import type { AllowList } from './allowList';
import { judgeDangerNow } from './commands/judgeDanger';
import { dangerIfShown } from './commands/shownSecrets';
import type { Finding } from './defineGuard';
import { judgeContent } from './judgeContent';
import { judgeShellPaths } from './sensitive/judgeShellPaths';
import { judgeShellSettings } from './settings/judgeShellSettings';

type Context = Pick<HookContext, 'cwd' | 'state'>;
type Input = { event: HookEventOf<'shell:before'>; allow: AllowList };
type Verdict = Finding | undefined;

const STATE_KEY = 'rhachet-hooks:shell-trace';

/** The guards of a chain share one parse, unless a hook between them has changed the command. */
const traceOf = (event: Input['event'], { cwd: root, state }: Context): Trace => {
  const known = state.get(STATE_KEY) as Trace | undefined;
  if (known?.command === event.command) return known;
  const { shell } = event.metadata ?? {};
  const language = shell === 'powershell' || shell === 'cmd' ? shell : 'bash';
  const trace = traceShell({
    command: event.command,
    cwd: joinPath(root, event.cwd),
    root,
    language,
    watches: dangerIfShown,
  });
  state.set(STATE_KEY, trace);
  return trace;
};

/** Every guard refuses a command that could not be read to its end. */
const onTrace =
  <T extends Input>(judge: (input: T & { trace: Trace }, root: string) => Verdict | Promise<Verdict>) =>
  async (input: T, context: Context): Promise<Verdict> => {
    const trace = traceOf(input.event, context);
    return trace.refusal
      ? { blocked: true, rule: 'cannot be read', reason: trace.refusal }
      : judge({ ...input, trace }, context.cwd);
  };

export const checkDanger = onTrace(judgeDangerNow);

export const checkPaths = onTrace(judgeShellPaths);

export const checkSettings = onTrace(judgeShellSettings);

export const checkSecrets = onTrace<Input & { allowIn: AllowList }>(
  async ({ trace, allow, allowIn }, root) => {
    for (const { path, content } of trace.changes) {
      if (!content || /^\/dev\/(?!shm\/)/.test(path)) continue;
      const finding = await judgeContent({ path: asNativePath(path), content, allow, allowIn }, root);
      if (finding) return finding;
    }
    return undefined;
  },
);

export const rescueFiles = onTrace(({ event, trace, allow }, root) =>
  rescueCommand({ trace, allow, isLive: event.metadata?.isLive === true }, root),
);
