import { createHash } from 'node:crypto';
import { basename, dirname, join, relative } from 'node:path';
import { parse } from 'jsonc-parser';
import type { Agent, Machine } from '../../domain/Agent';
import { needsRuntime } from '../../domain/AgentWire';
import { formatLocation } from '../../domain/errors';
import { RUNTIME_FOLDER } from '../../domain/Lock';
import { certain, type DoctorLine, likely } from '../../domain/Problem';
import { isOlderVersion, isRecord } from '../../domain/values';
import type { Hook } from '../../project/Hook';
import { parseToml } from '../../project/parseToml';
import { readAgentConfigs } from '../../project/readAgentConfigs';
import { copyKeyOf, runsIn } from '../../project/sameJob';
import type { LogRecord } from '../../support/hookLog';
import { findRepoTop } from '../../support/paths';
import { findCommonGitFolder } from '../../support/stateFolder';
import type { Examination } from '../examineHooks';
import { judgeSwitches } from '../judgeSwitches';
import { askVersion, findProgram, locate, openMachineFiles, readIfFile } from './machine';

export interface AgentVisit {
  agent: Agent;
  root: string;
  /** the folder in which `doctor` was started */
  start: string;
  examination: Examination;
  log: LogRecord[];
}

const placeOf = ({ file, line }: Hook): string => formatLocation({ file, line: line() });

const findMainRoot = (root: string): string => {
  const [top, git] = [findRepoTop(root), findCommonGitFolder(root)];
  return top && git && basename(git) === '.git' ? join(dirname(git), relative(top, root)) : root;
};

const openMachine = (root: string, version: string | null): Machine => ({
  root,
  version,
  sha256: (text) => createHash('sha256').update(text).digest('hex'),
  mainRoot: findMainRoot(root),
  read: (file) => {
    const text = readIfFile(locate(root, file)) ?? '';
    try {
      const value = file.endsWith('.toml') ? parseToml({ file, text }).value : parse(text);
      return isRecord(value) ? value : {};
    } catch {
      return {};
    }
  },
});

const diagnoseInstall = async ({ agent, root }: AgentVisit): Promise<DoctorLine[]> => {
  const { program, readTrust, judgeVersion, oldestVersion = agent.versionTried } = agent;
  const file = findProgram(program);
  if (!file)
    return [
      likely(
        'agent-missing',
        `${program} is not on the PATH`,
        'install it, unless you use it through an editor, or not at all',
      ),
    ];

  const version = await askVersion(file);
  const machine = openMachine(root, version);
  const isOlder = version && oldestVersion && isOlderVersion(version, oldestVersion);
  const step = readTrust?.(machine);
  return [
    isOlder
      ? likely(
          'agent-outdated',
          `version ${version} is older than ${oldestVersion}, the oldest in which the hooks are known to work`,
          'upgrade it if a hook does not fire',
        )
      : `version ${version ?? 'unknown'} is installed`,
    ...((version && judgeVersion?.(version, machine)) || []),
    step
      ? likely('agent-untrusted', "it does not run this project's hooks yet", step)
      : readTrust
        ? 'it trusts this project'
        : likely('agent-trust-unknown', 'its trust cannot be read', agent.trust),
  ];
};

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
  const last = log.findLast(({ brain }) => brain === agent.id);
  if (last)
    return [
      `it last fired a hook at ${new Date(last.time).toISOString().replace(/\.\d+/, '')} (${last.event})`,
    ];
  // what an agent runs by itself leaves no record
  const callsRuntime =
    examination.entries.some((entry) => entry.agent === agent && entry.name.includes(RUNTIME_FOLDER)) ||
    (examination.bound.includes(agent) && needsRuntime(agent));
  return callsRuntime
    ? [
        likely(
          'agent-never-fired',
          'it has not fired a hook here yet',
          'start it, let it run a command, and look at `rhachet-hooks log`',
        ),
      ]
    : [];
};

/** a personal hook that does what one of the project's does */
const diagnoseCopies = ({ agent, examination }: AgentVisit, personal: Hook[]): DoctorLine[] => {
  const { hooks, bound, entries } = examination;
  const shared = new Map(
    hooks.filter((hook) => runsIn(hook, agent, bound)).map((hook) => [copyKeyOf(hook), hook]),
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

/** one agent on this machine; `personal` are the hooks of the project's uncommitted files, whose commands are yet to be judged */
export const diagnoseAgent = async (
  visit: AgentVisit,
): Promise<{ diagnoses: DoctorLine[]; personal: Hook[] }> => {
  const { agent, root, examination } = visit;

  const files = await readAgentConfigs({
    agent,
    specs: agent.files,
    snapshot: openMachineFiles(root),
  });
  const committed = new Set(examination.files.map(({ file }) => file));
  const own = files.filter(({ file }) => !committed.has(file));
  const personal = own.flatMap(({ hooks }) => hooks);

  const hooks = examination.entries.filter((entry) => entry.agent === agent);
  const switches = judgeSwitches({ agent, files, hooks }).filter(({ file }) => !committed.has(file));
  const diagnoses = [
    ...(await diagnoseInstall(visit)),
    ...switches,
    // a parser's message may quote the file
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
