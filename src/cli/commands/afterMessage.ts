import { text } from 'node:stream/consumers';
import { type AuditProject, readSwitch, SWITCHES } from '../../builtins/auditor/AuditProject';
import { recordMessage } from '../../builtins/auditor/recordMessage';
import { InputError, messageOf } from '../../domain/errors';
import { findAuditProject } from '../../library/auditProject';
import { isAuditorNamed } from '../../roles/namedRoles';
import { listWords } from '../../shell/listWords';
import { print, printError } from '../../support/print';
import { asPrintable, formatJson } from '../../support/text';
import { type Command, parseFlags } from '../parseFlags';

const FIX = `pass one JSON object in single quotes, as in after-message '{"outputSummary":"done"}', or on stdin`;
const EXIT_AFTER_MS = 500;

const isAuditOn = async ({ root, settings }: AuditProject): Promise<boolean> => {
  if (settings.audit !== undefined) return settings.audit !== false;
  return (await isAuditorNamed({ root, listWords })) || Object.values(SWITCHES).some(readSwitch);
};

const readStep = async (words: string[]): Promise<unknown> => {
  if (words.length > 1)
    throw new InputError(`the shell split the step into ${words.length} arguments`, { fix: FIX });
  const [word = '-'] = words;
  const json = (word !== '-' ? word : process.stdin.isTTY ? '' : await text(process.stdin)).trim();
  if (!json) throw new InputError('no step was given', { fix: FIX });
  try {
    return JSON.parse(json);
  } catch (error) {
    // The parser quotes a piece of the input, too short for redaction to recognise.
    const cause = messageOf(error).replace(/(?:, \.*)?".*/s, '');
    throw new InputError(`the step is not JSON${cause && `: ${cause}`}`, { fix: FIX });
  }
};

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({ args, flags: { cwd: 'text', json: 'switch' }, takesWords: true });
  const answer = (line: string, data: object): 0 => {
    if (flags.json) print(formatJson(data));
    else print(`${asPrintable(line)}\n`);
    return 0;
  };
  const project = await findAuditProject({ cwd: flags.cwd });
  if (!(await isAuditOn(project)))
    return answer(
      'auditing is off, so nothing was recorded; to turn it on, set "audit": true in rhachet-hooks.json, or under "rhachet-hooks" in package.json',
      { status: 'off' },
    );

  const { status, step, sinks, warnings } = await recordMessage({ ...project, step: await readStep(words) });
  // A team's sink that ran out of time may still hold a timer or a socket.
  if (warnings.length > 0) setTimeout(() => process.exit(), EXIT_AFTER_MS).unref();
  if (!flags.json) for (const warning of warnings) printError(`warning: ${asPrintable(warning)}\n`);
  const name = `${step.runType} step ${step.stepId} of run ${step.runId}`;
  const lines = {
    recorded: `recorded ${name} (${sinks.join(', ')})`,
    queued: `queued ${name}: the trail is read-only from here, so the auditor's next hook records it`,
    failed: `could not record ${name}`,
  };
  return answer(lines[status], { status, step, sinks, warnings });
};
