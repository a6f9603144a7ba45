import { registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { needsRuntime } from '../domain/AgentWire';
import { InputError } from '../domain/errors';
import { type Snapshot, withChanges } from '../domain/Snapshot';
import { planSync } from '../hooks-sync/planSync';
import { syncSuppliedAgents } from '../hooks-sync/suppliers/callSuppliers';
import { type Survey, surveyProject } from '../hooks-sync/survey';
import { rememberSynced } from '../hooks-sync/syncedCommands';
import { detectAgents, holdsOurEntries } from '../project/chooseAgents';
import type { Project } from '../project/Project';
import { readProject } from '../project/readProject';
import { refuseDiscarded, refuseEmpty, refuseWithoutRole } from '../project/refuseEmpty';
import { describeNotice, describeScope } from '../report/wording';
import { chooseRoles } from '../roles/chooseRoles';
import { findConfigPath } from '../roles/loadFileRole';
import { listNamedRoles } from '../roles/namedRoles';
import { readManifest } from '../roles/readManifest';
import { listWords } from '../shell/listWords';
import { findProgram } from '../support/findProgram';
import { ownCommand } from '../support/launcher';
import { findRepoTop } from '../support/paths';
import { quoteForTerminal, splitList } from '../support/text';
import { explainPrefix } from './explainPrefix';
import { describeInstall } from './packageManager';
import { planCommitHook } from './planCommitHook';
import { planWorkflows } from './planWorkflow';
import { planPostScripts } from './postScripts';
import { changeJson, recordDeclined, recordNames, type SetupKey } from './recordSettings';
import { type SetupPart, withPurpose } from './SetupPart';

const planBinding = (survey: Survey): SetupPart => {
  const plan = planSync(survey);
  const unbound = survey.areAgentsDetected
    ? []
    : detectAgents(survey.configs).filter((agent) => !survey.agents.includes(agent));
  // What is left out of a plugin was said when that plugin was first bound.
  const remarks = plan.remarks.filter(
    ({ code, author }) => code !== 'plugin-part' || !survey.owners.includes(author ?? ''),
  );
  return {
    changes: plan.changes.map(withPurpose),
    finish: () => {
      rememberSynced(survey, plan);
      return syncSuppliedAgents(survey);
    },
    notes: [
      ...[...plan.notices, ...remarks].map(describeNotice),
      ...unbound.map(
        ({ id }) =>
          `${id} is here too, and is left alone. To bind it, run \`${ownCommand()} init --hooks ${id}\`.`,
      ),
      ...explainPrefix(plan.changes),
      `bound: ${describeScope(plan)}`,
      // An agent skips hooks that it does not trust, often in silence.
      ...(plan.changes.length > 0 ? survey.agents : [])
        .filter(({ needsNoTrust }) => !needsNoTrust)
        .map(({ id, trust }) => `before ${id} runs them: ${trust}`),
    ],
  };
};

/** The check's workflow comes with autofix too, unless it was declined. */
const planAutofix = (survey: Survey): Promise<SetupPart> => {
  const { snapshot, settings } = survey;
  const top = findRepoTop(snapshot.root);
  if (!top)
    throw new InputError('--autofix writes workflows, and this is no git repository', {
      fix: 'run `git init` first',
    });
  return planWorkflows({
    snapshot,
    top,
    survey,
    wantsCheck: settings.setup?.workflow ?? true,
    wantsAutofix: true,
  });
};

/** Plans the pre-commit line and the check's workflow, unless they were declined. */
const planUpkeep = async (survey: Survey, autofix: SetupPart | undefined): Promise<SetupPart[]> => {
  const { snapshot } = survey;
  const top = findRepoTop(snapshot.root);
  if (!top) return [{ notes: ['this is no git repository, so it gets no pre-commit line and no workflow'] }];
  const { preCommit = true, workflow = true } = survey.settings.setup ?? {};
  const isInstalled = survey.hasRuntime || findProgram('rhachet-hooks') !== undefined;
  const install = preCommit && !isInstalled && (await describeInstall(survey));
  return [
    preCommit ? await planCommitHook({ snapshot, top }) : {},
    autofix ?? (await planWorkflows({ snapshot, top, survey, wantsCheck: workflow, wantsAutofix: false })),
    { notes: install ? [`the pre-commit line only warns until you run: ${install}`] : [] },
  ];
};

/** Only the first binding of another agent brings the role `permissions`. After that, its absence is the team's choice. */
const isFirstOtherAgent = ({ agents, areAgentsDetected, configs }: Project, named: string[]): boolean => {
  const isBound = (agent: Agent): boolean =>
    needsRuntime(agent) && (!areAgentsDetected || configs.callsRuntime(agent));
  return !configs.lock().exists || (named.length > 0 && !agents.some(isBound));
};

/** The first names in the setting replace detection, which must not unbind an agent that holds our entries. */
const withBound = ({ settings, configs }: Project, named: string[]): string[] => {
  if (named.length === 0 || settings.brains?.length) return named;
  const isNamed = (agent: Agent): boolean => named.some((name) => registry.get(name) === agent);
  const bound = detectAgents(configs).filter((agent) => !isNamed(agent) && holdsOurEntries(agent, configs));
  return [...bound.map(({ id }) => id), ...named];
};

const spellInit = (roles: string[], agents: string[]): string => {
  const words = [...(roles.length > 0 ? ['--roles', ...roles] : []), '--hooks', ...agents];
  return `\`${ownCommand()} init ${words.map(quoteForTerminal).join(' ')}\``;
};

/** The shared refusals speak of a check and of its flags, so `init` words its own. */
const nothingToBind = (why: string, fix: string): InputError =>
  new InputError(`${why}, so there is nothing to bind`, { code: 'nothing-to-check', fix });

const refuseNoRole = async (survey: Survey): Promise<void> => {
  if (survey.whyNoAgent || survey.roles.length + survey.owners.length > 0 || (await findConfigPath(survey)))
    return refuseWithoutRole(survey);
  const example = spellInit(
    ['guard'],
    survey.agents.map(({ id }) => id),
  );
  throw nothingToBind(
    'no role is named',
    `turn your hand-written hooks into one with \`${ownCommand()} import\`, or name one, as in ${example}`,
  );
};

/** Plans all that `init` would write, so that every error is thrown before anything is written. */
export const planSetup = async (input: {
  snapshot: Snapshot;
  roles?: string[];
  /** If this is absent, no hooks are bound. An empty list stands for the recorded or detected agents. */
  agents?: string[];
  declined: SetupKey[];
  wantsAutofix?: boolean;
  /** The project is set up already, so its runtime, commit hook and workflow stay as they are. */
  onlyBinds?: boolean;
}): Promise<SetupPart[]> => {
  const { snapshot, roles = [] } = input;
  const project = await readProject({ snapshot, isSyncedOnly: true });
  if (project.error) throw project.error;
  const agents = input.agents && withBound(project, input.agents);
  const { hasRuntime } = project;
  // The names are checked before the edit, so that no error points at a line that was never written.
  const names = listNamedRoles({ ...project, flag: roles, listWords });
  await chooseRoles({ ...project, names, owners: [], prune: false });

  const settings = changeJson(project.settingsAt.document, [
    ...recordNames({ ...project, key: 'roles', names: roles }),
    ...recordNames({ ...project, key: 'brains', names: agents ?? [] }),
    ...recordDeclined(project, input.declined),
  ]);
  const recorded = withChanges(snapshot, settings);
  if (!agents) {
    const notes = [`no hooks were bound. To bind them, run: ${ownCommand()} init --hooks`];
    if (!input.wantsAutofix) return [{ changes: settings, notes }];
    const survey = await surveyProject({ snapshot: recorded });
    // Every run of the workflows would fail where there is nothing to check.
    await refuseEmpty(survey);
    return [{ changes: settings, notes: roles.length > 0 ? notes : [] }, await planAutofix(survey)];
  }

  if (agents.length === 0 && project.whyNoAgent?.code === 'nothing-to-check')
    throw nothingToBind(
      "no agent is named and no agent's config was found",
      `name the agents, as in ${spellInit(roles, ['claudecode', 'codex'])}`,
    );
  const scripts = planPostScripts({ manifest: await readManifest({ snapshot: recorded }), hasRuntime });
  const edited = withChanges(recorded, scripts.changes ?? []);
  const options = { brains: [...(project.settings.brains ?? []).flatMap(splitList), ...agents] };
  const survey = await surveyProject({ snapshot: edited, options });
  if (survey.unenforced && !roles.includes('permissions') && isFirstOtherAgent(project, agents))
    return [
      ...(await planSetup({ ...input, roles: [...roles, 'permissions'] })),
      { notes: ["the role permissions was added, so that every agent follows Claude Code's deny rules"] },
    ];
  await refuseNoRole(survey);
  await refuseDiscarded(survey);
  const autofix = input.wantsAutofix ? await planAutofix(survey) : undefined;
  if (input.onlyBinds) return [{ changes: settings }, scripts, planBinding(survey), autofix ?? {}];
  // Where no install decides, `init` is how a project takes a newer runtime.
  const renewed = survey.otherRuntime?.isPinned ? survey : { ...survey, otherRuntime: undefined };
  return [{ changes: settings }, scripts, planBinding(renewed), ...(await planUpkeep(survey, autofix))];
};
