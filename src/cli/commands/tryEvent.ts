import { findBrain } from '../../adapters/findBrain';
import { reachOf } from '../../adapters/reachOf';
import { declarationAt } from '../../domain/AgentEvent';
import type { BrainAdapter } from '../../domain/BrainAdapter';
import type { AgentCall } from '../../domain/BrainWire';
import { type HooksByAuthor, isCommand } from '../../domain/DeclaredRole';
import { print, whenPrinted } from '../../domain/files/print';
import { formatJson } from '../../domain/text/formatJson';
import { planSync } from '../../hooks-sync/planSync';
import type { Survey } from '../../hooks-sync/Survey';
import { surveyFolder } from '../../hooks-sync/surveyFolder';
import { isAuditHandler } from '../../roles/builtinRoles';
import { mergeOutcomes } from '../../runtime/fire/mergeOutcomes';
import { runHooks } from '../../runtime/fire/runHooks';
import type { Command } from '../Command';
import { choosePaint } from '../choosePaint';
import { parseFlags } from '../parseFlags';
import { SHARED_FLAGS } from '../sharedFlags';
import { makeCall } from '../try/makeCall';
import { renderTrial, type Trial } from '../try/renderTrial';

/** as declared, synced or not; a made-up event does not belong in the audit trail */
const hooksToTry = ({ roles }: Survey): HooksByAuthor =>
  Object.fromEntries(
    roles.map(({ author, source, hooks }) => [
      author,
      hooks.filter((hook) => isCommand(hook) || source.kind !== 'builtin' || !isAuditHandler(hook)),
    ]),
  );

/** why the agent would never raise this call, if it would not */
const gapOf = (adapter: BrainAdapter, { payload }: AgentCall): string | undefined => {
  const matcher = payload.tool_name ?? (payload.source === 'compact' ? 'compact' : '*');
  const declaration = declarationAt({ event: payload.hook_event_name, matcher });
  const reach = declaration && reachOf(adapter, { ...declaration, command: '', timeout: 1 });
  return reach?.events.length === 0 ? `${adapter.name} ${reach.gap}` : undefined;
};

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({
    args,
    flags: { ...SHARED_FLAGS, brain: 'text', after: 'switch' },
    takesWords: true,
  });
  const survey = await surveyFolder({ ...flags, brains: flags.brain ? [flags.brain] : flags.brains });
  const adapter = survey.brains[0] ?? findBrain(flags.brain ?? 'claudecode');
  const call = makeCall({ words, isAfter: flags.after ?? false, cwd: survey.root });
  const event = call.payload.hook_event_name;

  const settings = survey.manifest?.settings ?? {};
  const firing = {
    root: survey.root,
    adapter,
    hooks: hooksToTry(survey),
    settings: () => settings,
    raw: call.payload,
    ownsProcess: true,
  };
  const gap = gapOf(adapter, call);
  const outcomes = gap ? [] : await runHooks({ firing, calls: [call], withCommands: true });
  // the commands that an agent runs itself follow its own rule, which is open
  const judged = outcomes.map((outcome) =>
    adapter.runsCommandsItself && outcome.call && outcome.failure
      ? { ...outcome, failure: undefined }
      : outcome,
  );
  const trial: Trial = {
    brain: adapter.id,
    event,
    verdict: mergeOutcomes({ firing, event, outcomes: judged }),
    hooks: outcomes.map(({ call: _call, ...outcome }) => ({
      verdict: outcome.block ? 'blocked' : outcome.failure ? 'failed' : 'allowed',
      ...outcome,
    })),
    notes: [
      ...(gap ? [gap] : []),
      ...(planSync(survey).findings.length > 0
        ? ['these are the hooks as declared; the agent runs them so only after `rhachet-hooks sync`']
        : []),
    ],
  };
  print(flags.json ? formatJson(trial) : renderTrial({ trial, paint: choosePaint() }));
  await whenPrinted();
  // a handler may have left a timer or a socket
  return process.exit(0);
};
