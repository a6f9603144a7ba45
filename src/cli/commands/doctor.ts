import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { diagnoseSinks } from '../../builtins/auditor/sinks/diagnoseSinks';
import { describeError, isInputError } from '../../domain/errors';
import { RUNTIME_FOLDER } from '../../domain/Lock';
import type { CheckedPlan } from '../../domain/Plan';
import { certain, certainIf, type DoctorLine, likely, type Problem } from '../../domain/Problem';
import { diagnoseMachine } from '../../health/doctor/diagnoseMachine';
import { type Examination, examineHooks } from '../../health/examineHooks';
import { toHealth } from '../../health/judgeHealth';
import { planSync } from '../../hooks-sync/planSync';
import { toSurvey } from '../../hooks-sync/survey';
import { withHealth } from '../../library/checkProject';
import { openFactsCache } from '../../project/factsCache';
import type { Project } from '../../project/Project';
import { readCommand } from '../../project/readCommand';
import { readFolder } from '../../project/readProject';
import { refuseEmpty } from '../../project/refuseEmpty';
import { refuseSparse } from '../../project/refuseSparse';
import { foldAlike } from '../../report/fold';
import { renderDoctor, toDoctorReport } from '../../report/terminal/renderDoctor';
import { describeScope } from '../../report/wording';
import { openHookManagers } from '../../setup/hookManagers';
import { planCommitHook } from '../../setup/planCommitHook';
import { ownCommand } from '../../support/launcher';
import { choosePaint } from '../../support/paint';
import { ancestorsInRepoOf, findRepoTop } from '../../support/paths';
import { print } from '../../support/print';
import { countOf, formatJson } from '../../support/text';
import { type Command, parseFlags, SHARED_FLAGS } from '../parseFlags';

/** Hooks that are broken for one cause share a line. */
const diagnoseBroken = (broken: Problem[]): Problem[] => foldAlike(broken).map(([first]) => first);

const diagnosePlan = (plan: CheckedPlan): DoctorLine[] => {
  const { findings, broken, notices } = plan;
  const suspects = notices.filter(({ kind }) => kind === 'suspect').length;
  const asDrift = certainIf(findings.some(({ kind }) => kind === 'missing' || kind === 'misplaced'));
  const drifted = `the configs have drifted: ${countOf(findings.length, 'finding')}`;
  const doubted = `${countOf(suspects, 'likely fault')} in the hooks`;
  return [
    ...(findings.length + broken.length + suspects === 0
      ? [`the configs are sound: ${describeScope(plan)}`]
      : []),
    ...(findings.length > 0 ? [asDrift('configs-drifted', drifted, `run \`${ownCommand()} sync\``)] : []),
    ...diagnoseBroken(broken),
    ...(suspects > 0 ? [likely('hooks-suspect', doubted, `read them with \`${ownCommand()} check\``)] : []),
  ];
};

/** A role package that is not installed is a diagnosis like any other, and the hooks are judged all the same. */
const diagnoseProject = async (
  project: Project,
): Promise<{ project: Project; diagnoses: DoctorLine[]; examination: Examination }> => {
  const examination = await examineHooks(project, openFactsCache({ root: project.root, name: 'facts' }));
  const health = toHealth(examination, project.settings);
  try {
    await refuseSparse(
      project,
      examination.hooks.flatMap((hook) => readCommand(hook).scripts.map(({ path }) => path)),
    );
    const plan = planSync(await toSurvey(project));
    // An agent is in use also where its only hooks come from the plugins that it enables.
    if (examination.inUse.length === 0) await refuseEmpty(project);
    return { project, examination, diagnoses: diagnosePlan(withHealth(plan, health)) };
  } catch (error) {
    if (!isInputError(error)) throw error;
    if (error.code === 'nothing-to-check') {
      // A monorepo's package has no hooks of its own, and those above it are the question.
      const above = ancestorsInRepoOf(project.root)?.[1];
      if (!above) throw error;
      return diagnoseProject(await readFolder({ ...project.options, cwd: above }));
    }
    const diagnoses = [
      certain(
        'project-unreadable',
        describeError(error),
        error.mend ?? `correct it, and run \`${ownCommand()} doctor\` again`,
      ),
      // A config that cannot be parsed is both the error and a broken file.
      ...diagnoseBroken(health.broken.filter(({ file, command }) => command || file !== error.file)),
    ];
    return { project, examination, diagnoses };
  }
};

const diagnoseCommitHook = async ({ snapshot }: Project): Promise<DoctorLine[]> => {
  const top = findRepoTop(snapshot.root);
  if (!top) return [];
  const [{ changes = [], notes = [] }, managers] = await Promise.all([
    planCommitHook({ snapshot, top }),
    openHookManagers({ snapshot, top }),
  ]);
  if (changes.length + notes.length > 0)
    return [
      likely(
        'commit-hook-missing',
        'no commit hook checks the hooks',
        `run \`${ownCommand()} init --hooks\``,
      ),
    ];
  // The last manager is the script that git itself starts.
  return managers.at(-1)?.text === null
    ? [
        likely(
          'commit-hook-off',
          'git does not run the commit hook in this clone',
          `switch ${managers[0]?.name} on, which an install usually does`,
        ),
      ]
    : ['the commit hook is set up'];
};

export const command: Command = async (args) => {
  const { flags } = parseFlags({ args, flags: SHARED_FLAGS });
  const { project, examination, diagnoses: ofProject } = await diagnoseProject(await readFolder(flags));
  const { root } = project;
  const [ofCommitHook, ofMachine] = await Promise.all([
    diagnoseCommitHook(project).catch((error: unknown) => [
      likely(
        'commit-hook-unreadable',
        `the commit hook was not judged: ${describeError(error)}`,
        `correct that, and run \`${ownCommand()} doctor\` again`,
      ),
    ]),
    diagnoseMachine({
      root,
      start: realpathSync.native(flags.cwd ?? '.'),
      examination,
      hasRuntime: existsSync(join(root, RUNTIME_FOLDER)),
    }),
  ]);
  const checkup = { project: [...ofProject, ...ofCommitHook, ...diagnoseSinks(project)], ...ofMachine };
  const report = toDoctorReport(checkup);
  print(flags.json ? formatJson(report) : renderDoctor({ report, paint: choosePaint() }));
  return report.status === 'ok' ? 0 : 1;
};
