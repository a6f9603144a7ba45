import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, formatLocation, isInputError } from '../../domain/errors';
import { RUNTIME_FOLDER } from '../../domain/Lock';
import type { CheckedPlan } from '../../domain/Plan';
import { groupBy } from '../../domain/values';
import { type Diagnosis, diagnosesOf } from '../../health/doctor/Diagnosis';
import { diagnoseMachine } from '../../health/doctor/diagnoseMachine';
import { type Examination, examineHooks } from '../../health/examineHooks';
import { toHealth } from '../../health/judgeHealth';
import { healthInputOf, openProject, type ProjectInput, withHealth } from '../../hooks-sync/checkProject';
import { planSync } from '../../hooks-sync/planSync';
import { surveyProject } from '../../hooks-sync/survey';
import { describeScope, foldBroken } from '../../report/renderStatus';
import { readSettings } from '../../roles/readSettings';
import { openHookManagers } from '../../setup/hookManagers';
import { planCommitHook } from '../../setup/planCommitHook';
import { type Colour, choosePaint } from '../../support/paint';
import { ancestorsInRepoOf, findRepoTop } from '../../support/paths';
import { print } from '../../support/print';
import { asPrintable, countOf, formatJson } from '../../support/text';
import { type Command, parseFlags, SHARED_FLAGS } from '../parseFlags';

const { ok, note, problem } = diagnosesOf('project');

const diagnoseBroken = (broken: CheckedPlan['broken']): Diagnosis[] =>
  foldBroken(broken).map(([first]) => problem(`${formatLocation(first)}: ${first.problem}`, first.fix));

const diagnosePlan = (plan: CheckedPlan): Diagnosis[] => {
  const { findings, broken, notices } = plan;
  const suspects = notices.filter(({ kind }) => kind === 'suspect').length;
  const asDrift = findings.some(({ kind }) => kind === 'missing' || kind === 'misplaced') ? problem : note;
  return [
    ...(findings.length + broken.length === 0 ? [ok(`the configs are sound: ${describeScope(plan)}`)] : []),
    ...(findings.length > 0
      ? [
          asDrift(
            `the configs have drifted: ${countOf(findings.length, 'finding')}`,
            'run `rhachet-hooks sync`',
          ),
        ]
      : []),
    ...diagnoseBroken(broken),
    ...(suspects > 0
      ? [
          note(
            `${countOf(suspects, 'suspect notice')} about the hooks`,
            'read them with `rhachet-hooks check`',
          ),
        ]
      : []),
  ];
};

/** a role package that is not installed is a diagnosis like any other, and the configs can still be read */
const diagnoseProject = async (
  input: ProjectInput,
): Promise<{ input: ProjectInput; diagnoses: Diagnosis[]; examination: Examination }> => {
  try {
    const survey = await surveyProject({ ...input, needsNoRole: true });
    const healthInput = healthInputOf(survey, input);
    const examination = await examineHooks(healthInput);
    return {
      input,
      examination,
      diagnoses: diagnosePlan(withHealth(planSync(survey), toHealth(examination, healthInput.allowBroken))),
    };
  } catch (error) {
    if (!isInputError(error)) throw error;
    if (error.code === 'nothing-to-check') {
      // a monorepo's package has no hooks of its own, and those above it are the question
      const above = ancestorsInRepoOf(input.snapshot.root)?.[1];
      if (!above) throw error;
      return diagnoseProject(openProject({ ...input.options, cwd: above }));
    }
    const examination = await examineHooks({
      ...input,
      roles: [],
      bound: [],
      isBoundOnly: false,
      allowBroken: [],
    });
    const project = await readSettings(input).catch(() => null);
    const { broken } = toHealth(examination, project?.settings.allowBroken ?? []);
    const diagnoses = [
      problem(describeError(error), error.mend ?? 'correct it, and run `rhachet-hooks doctor` again'),
      // a config that cannot be parsed is both
      ...diagnoseBroken(broken.filter(({ file, command }) => command || file !== error.file)),
    ];
    return { input, examination, diagnoses };
  }
};

const diagnoseCommitHook = async ({ snapshot }: ProjectInput): Promise<Diagnosis[]> => {
  const top = findRepoTop(snapshot.root);
  if (!top) return [];
  const [{ changes = [], notes = [] }, managers] = await Promise.all([
    planCommitHook({ snapshot, top }),
    openHookManagers({ snapshot, top }),
  ]);
  if (changes.length + notes.length > 0)
    return [note('no commit hook checks the hooks', 'run `rhachet-hooks init --hooks`')];
  // the last is the script that git itself starts
  return managers.at(-1)?.text === null
    ? [
        note(
          'git does not run the commit hook in this clone',
          `switch ${managers[0]?.name} on, which an install usually does`,
        ),
      ]
    : [ok('the commit hook is set up')];
};

const MARKS: Record<Diagnosis['status'], [Colour, string]> = {
  ok: ['green', '✓'],
  note: ['yellow', '!'],
  problem: ['red', '✗'],
};

const render = (diagnoses: Diagnosis[], problems: number): string => {
  const paint = choosePaint();
  const lines = [...groupBy(diagnoses, ({ topic }) => topic)].flatMap(([topic, own]) => [
    paint('bold', topic),
    ...own.flatMap(({ status, message, fix }) => [
      `  ${paint(...MARKS[status])} ${asPrintable(message)}`,
      ...(fix ? [`    to do: ${asPrintable(fix)}`] : []),
    ]),
  ]);
  const verdict =
    problems > 0
      ? `${paint(...MARKS.problem)} ${countOf(problems, 'problem')} on this machine`
      : `${paint(...MARKS.ok)} no problem on this machine`;
  return [...lines, '', verdict, ''].join('\n');
};

export const command: Command = async (args) => {
  const { flags } = parseFlags({ args, flags: SHARED_FLAGS });
  const { input, examination, diagnoses: ofProject } = await diagnoseProject(openProject(flags));
  const { root } = input.snapshot;
  const [ofCommitHook, ofMachine] = await Promise.all([
    diagnoseCommitHook(input).catch((error: unknown) => [
      note(
        `the commit hook was not judged: ${describeError(error)}`,
        'correct that, and run `rhachet-hooks doctor` again',
      ),
    ]),
    diagnoseMachine({
      root,
      start: realpathSync.native(flags.cwd ?? '.'),
      examination,
      hasRuntime: existsSync(join(root, RUNTIME_FOLDER)),
    }),
  ]);
  const checks = [...ofProject, ...ofCommitHook, ...ofMachine];
  const problems = checks.filter(({ status }) => status === 'problem').length;
  print(
    flags.json ? formatJson({ status: problems > 0 ? 'problem' : 'ok', checks }) : render(checks, problems),
  );
  return problems > 0 ? 1 : 0;
};
