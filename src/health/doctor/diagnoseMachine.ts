import { type Checkup, certain, type DoctorLine, isCertain } from '../../domain/Problem';
import { isOlderVersion } from '../../domain/values';
import { USERS_PROJECT } from '../../project/Hook';
import { findProgram } from '../../support/findProgram';
import { readLog } from '../../support/hookLog';
import type { Examination } from '../examineHooks';
import { diagnoseAgent } from './diagnoseAgent';
import { diagnoseCommands } from './diagnoseCommands';
import { askProgram, askVersion } from './machine';

const OLDEST_NODE = '18';

const diagnoseNode = async (root: string): Promise<DoctorLine> => {
  const file = findProgram('node');
  const fix = `put Node ${OLDEST_NODE} or later on the PATH with which your agents start`;
  if (!file) return certain('program-missing', 'node is not on the PATH, so the runtime runs no hook', fix);
  // A version manager's shim chooses Node by the folder, so it is tried in the project.
  const [version, noise] = await Promise.all([askVersion(file), askProgram(file, ['-e', '0'], root)]);
  if (!version) return certain('node-unusable', `${file} does not start`, fix);
  if (isOlderVersion(version, OLDEST_NODE))
    return certain('node-unusable', `node ${version} is too old for the runtime`, fix);
  return noise.trim()
    ? certain(
        'node-unusable',
        `${file} prints text of its own when it starts, so an agent cannot read a guard's answer`,
        'make that shim or NODE_OPTIONS quiet, or put a plain node first on the PATH',
      )
    : `node ${version} runs the runtime`;
};

/** Judges what the repository cannot tell: this machine's programs, personal settings and agents. */
export const diagnoseMachine = async (input: {
  root: string;
  start: string;
  examination: Examination;
  hasRuntime: boolean;
}): Promise<Checkup> => {
  const { root, examination } = input;
  const log = readLog(root);
  const [node, agents] = await Promise.all([
    input.hasRuntime ? diagnoseNode(root) : [],
    Promise.all(examination.inUse.map((agent) => diagnoseAgent({ ...input, agent, log }))),
  ]);
  // A broken hook is left out, because `check` has named it already or the team accepts it.
  // A plugin's hooks run on the machines of those who install it.
  const live = examination.hooks.filter(
    (hook) => hook.folders.cwd !== USERS_PROJECT && !examination.issuesOf(hook).some(isCertain),
  );
  const hooks = [...live, ...agents.flatMap(({ personal }) => personal)];
  return {
    programs: [node, diagnoseCommands({ root, hooks })].flat(),
    ...Object.fromEntries(examination.inUse.map(({ name }, at) => [name, agents[at]?.diagnoses ?? []])),
  };
};
