import { relative } from 'node:path';
import type { Agent, HookFile } from '../../domain/Agent';
import { needsRuntime } from '../../domain/AgentWire';
import { formatLocation } from '../../domain/errors';
import { RUNTIME_FOLDER } from '../../domain/Lock';
import { certain, type DoctorLine, likely } from '../../domain/Problem';
import type { Config, Hook } from '../../project/Hook';
import { readAgentConfigs } from '../../project/readAgentConfigs';
import { copyKeyOf, runsIn } from '../../project/sameJob';
import { formatTime } from '../../support/formatTime';
import type { LogRecord } from '../../support/hookLog';
import { ownCommand } from '../../support/launcher';
import type { Examination } from '../examineHooks';
import { judgeSwitches } from '../judgeSwitches';
import { diagnoseInstall } from './diagnoseInstall';
import { openMachineFiles } from './machine';

export interface AgentVisit {
  agent: Agent;
  root: string;
  /** The folder in which `doctor` was started. */
  start: string;
  examination: Examination;
  log: LogRecord[];
}

const placeOf = ({ file, line }: Hook): string => formatLocation({ file, line: line() });

const diagnoseStart = ({ agent, root, start }: AgentVisit): DoctorLine[] =>
  agent.needsRootStart && start !== root
    ? [
        certain(
          'agent-in-subfolder',
          `started in this subfolder (${relative(root, start)}), it loads none of the project's hooks`,
          `start it in ${root}`,
        ),
      ]
    : [];

const diagnoseFiring = ({ agent, log, examination }: AgentVisit): DoctorLine[] => {
  const last = log.findLast((record) => record.brain === agent.id);
  if (last) return [`it last fired a hook at ${formatTime(last.time)} (${last.event})`];
  // Only the runtime writes the log, so a command that the agent runs by itself leaves no record.
  const callsRuntime =
    examination.entries.some((entry) => entry.agent === agent && entry.name.includes(RUNTIME_FOLDER)) ||
    (examination.bound.includes(agent) && needsRuntime(agent));
  return callsRuntime
    ? [
        likely(
          'agent-never-fired',
          'it has not fired a hook here yet',
          `start it, let it run a command, and look at \`${ownCommand()} log\``,
        ),
      ]
    : [];
};

/** Finds the personal hooks that do the same job as one of the project's. */
const diagnoseCopies = ({ agent, examination }: AgentVisit, personal: Hook[]): DoctorLine[] => {
  const { hooks, bound, entries } = examination;
  const shared = new Map(
    hooks.filter((hook) => !hook.scope && runsIn(hook, agent, bound)).map((hook) => [copyKeyOf(hook), hook]),
  );
  const texts = new Set(
    entries.filter((entry) => entry.agent === agent).map(({ event, name }) => `${event} ${name}`),
  );
  return personal.flatMap((copy) => {
    const original = shared.get(copyKeyOf(copy));
    if (!original) return [];
    const isMerged = agent.mergesCopies && texts.has(`${copy.event} ${copy.name}`);
    const effect = isMerged ? 'it runs once, but twice as soon as their texts differ' : 'so it fires twice';
    return likely(
      'fires-twice',
      `${placeOf(copy)} repeats the hook at ${placeOf(original)}; ${effect}`,
      'remove the personal copy',
    );
  });
};

/** Lists the agent's configs by rising precedence. The reading has the shared ones, and only personal ones are read here. */
const listConfigs = async ({ agent, root, examination }: AgentVisit): Promise<Config[]> => {
  const configsOf = (spec: HookFile): Config[] | Promise<Config[]> => {
    const shared = examination.files.filter((config) => config.agent === agent && config.spec === spec);
    const isPersonal = shared.length === 0 && (spec.isPersonal || spec.path.startsWith('~/'));
    return isPersonal ? readAgentConfigs({ agent, specs: [spec], snapshot: openMachineFiles(root) }) : shared;
  };
  return (await Promise.all(agent.files.map(configsOf))).flat();
};

/** Judges one agent on this machine. It also gives the hooks of the project's personal files, whose commands no one has judged. */
export const diagnoseAgent = async (
  visit: AgentVisit,
): Promise<{ diagnoses: DoctorLine[]; personal: Hook[] }> => {
  const { agent, examination } = visit;
  const files = await listConfigs(visit);
  const own = files.filter((config) => !examination.files.includes(config));
  const personal = own.flatMap(({ hooks }) => hooks);

  const hooks = examination.entries.filter((entry) => entry.agent === agent);
  const switches = judgeSwitches({ agent, files, hooks }).filter(({ file }) =>
    own.some((config) => config.file === file),
  );
  const diagnoses = [
    ...(await diagnoseInstall(visit)),
    ...switches,
    // The parser's message is left out, because it may quote a token from the file.
    ...own
      .filter(({ state, document }) => state !== 'absent' && !document)
      .map(({ file }) =>
        likely(
          'config-unreadable',
          `${file} cannot be parsed, so its settings were not judged`,
          'correct it',
        ),
      ),
    ...diagnoseCopies(visit, personal),
    ...diagnoseStart(visit),
    ...diagnoseFiring(visit),
  ];
  return { diagnoses, personal: personal.filter(({ file }) => file[0] !== '~') };
};
