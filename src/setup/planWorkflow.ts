import { join, posix } from 'node:path';
import { parseDocument, stringify } from 'yaml';
import type { Snapshot } from '../domain/Snapshot';
import { isRecord } from '../domain/values';
import { listDefaultBranches } from '../git/history';
import type { Survey } from '../hooks-sync/survey';
import { ROLE_PACKAGE } from '../roles/loadPackageRoles';
import { readManifest } from '../roles/readManifest';
import { launcherOf } from '../support/launcher';
import { posixRelative } from '../support/paths';
import { findRegistryLogin, inFolder, planInstallSteps, type Step, type WorkflowInput } from './installSteps';
import { findPackageManager, REPOSITORY } from './packageManager';
import type { SetupPart } from './SetupPart';

const ACTION = `${REPOSITORY}@v1`;
const NAME = 'rhachet-hooks';
const FILE = `${NAME}.yml`;
const PURPOSE = 'the check in CI';

const RUNS_CHECK = new RegExp(`^[^#\\n]*(uses:\\s*['"]?${REPOSITORY}[@/]|rhachet-hooks\\S* check\\b)`, 'im');
const USES = /^[^#\n]*\buses:\s*['"]?([\w.-]+\/[\w./-]+)@([\w./-]+)['"]?(?: +(# *v?\d[\w.-]*))?/gm;
const COMMIT = /^[0-9a-f]{40}$/;

interface Use {
  action: string;
  ref: string;
  /** Update bots know a pin's version by this comment. */
  comment: string | undefined;
}

const readWorkflows = async (input: {
  snapshot: Snapshot;
  top: string;
}): Promise<{ folder: string; texts: Map<string, string> }> => {
  const { snapshot, top } = input;
  const folder = posixRelative(snapshot.root, join(top, '.github/workflows'));
  const names = ((await snapshot.list(folder)) ?? []).filter((name) => /\.ya?ml$/.test(name));
  const read = async (name: string): Promise<[string, string]> => [
    name,
    (await snapshot.read(`${folder}/${name}`)) ?? '',
  ];
  return { folder, texts: new Map(await Promise.all(names.map(read))) };
};

/** Where a repository pins any action by commit, its rules may forbid tags, so we use only what it uses already. */
const chooseRefs = (uses: Use[], lockText: string | null): WorkflowInput['refOf'] => {
  const pins = uses.filter(({ ref }) => COMMIT.test(ref));
  const installed = new RegExp(`${REPOSITORY}[^\\s"',]*?\\b([0-9a-f]{40})\\b`).exec(lockText ?? '')?.[1];
  return (tagged) => {
    if (pins.length === 0) return tagged;
    if (tagged === ACTION) return installed && `${REPOSITORY}@${installed}`;
    const use = [...pins, ...uses].find(({ action }) => tagged.startsWith(`${action}@`));
    return use && `${use.action}@${use.ref}`;
  };
};

const checkOut = ({ refOf }: WorkflowInput): Step => {
  const uses = refOf('actions/checkout@v7');
  if (uses) return { uses, with: { 'persist-credentials': false } };
  const fetch = `git -c credential.helper='!gh auth git-credential' fetch --depth 1 "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"`;
  // biome-ignore lint/suspicious/noTemplateCurlyInString: an expression of GitHub's
  return { run: `git init\n${fetch}\ngit checkout FETCH_HEAD\n`, env: { GH_TOKEN: '${{ github.token }}' } };
};

/** Where the action cannot be used, the runner's own Node serves. */
const setUpNode = ({ refOf }: WorkflowInput, uses: Use[]): Step[] => {
  const ref = refOf('actions/setup-node@v6');
  const use = uses.find(({ action, ref: own }) => ref === `${action}@${own}`);
  // From version 5 on, the action looks for the package manager, which only a later step provides.
  const looksForManager = !/^\W*v?[1-4]\b/.test(use?.comment ?? use?.ref ?? '');
  return ref
    ? [
        {
          uses: ref,
          with: { 'node-version': 24, ...(looksForManager && { 'package-manager-cache': false }) },
        },
      ]
    : [];
};

const loadsCode = async ({ snapshot, survey, manager }: WorkflowInput): Promise<boolean> => {
  if (!survey.manifest) return false;
  const manifests = [survey.manifest, await readManifest({ snapshot, folder: manager.folder })];
  return (
    survey.supplied.length > 0 ||
    survey.roles.some(
      ({ source }) => source.kind !== 'builtin' && !('path' in source && source.path.endsWith('.json')),
    ) ||
    manifests.some((manifest) => manifest?.dependencies.some(({ name }) => ROLE_PACKAGE.test(name)))
  );
};

const renderWorkflow = async (
  input: WorkflowInput,
  uses: Use[],
): Promise<{ text: string; notes: string[] }> => {
  const { snapshot, top, survey } = input;
  const project = posixRelative(top, snapshot.root);
  const action = input.refOf(ACTION);
  const installs = (!action && survey.hasRuntime) || (await loadsCode(input));
  const login = installs ? await findRegistryLogin(input) : null;
  // The bin is called by its path, because npx would read the registry's config.
  const bin = `./${posix.join(input.manager.folder, 'node_modules/.bin/rhachet-hooks')}`;
  const check = action
    ? { uses: action, ...(project !== '.' && { with: inFolder(project) }) }
    : { run: `${survey.hasRuntime ? bin : launcherOf(false)} check`, ...inFolder(project) };
  const steps = [
    checkOut(input),
    ...(login ? [...setUpNode(input, uses), ...(await planInstallSteps(input, login))] : []),
    check,
  ];

  const branches = (await listDefaultBranches({ top })).map((name) => name.replace(/[+!]/g, '\\$&'));
  const workflow = {
    name: NAME,
    on: { pull_request: null, merge_group: null, push: { branches } },
    permissions: { contents: 'read', ...(login?.usesGitHubPackages && { packages: 'read' }) },
    jobs: { check: { 'runs-on': 'ubuntu-latest', steps } },
  };
  const text = stringify(workflow, { nullStr: '', lineWidth: 0, aliasDuplicateObjects: false }).replace(
    USES,
    (line, _action, pin) => {
      const comment = COMMIT.test(pin) && uses.find(({ ref }) => ref === pin)?.comment;
      return comment ? `${line} ${comment}` : line;
    },
  );
  const secrets = Object.values(login?.env ?? {}).flatMap((value) => /secrets\.(\w+)/.exec(value)?.[1] ?? []);
  const notes = [
    ...secrets
      .filter((name) => !input.others.includes(`secrets.${name}`))
      .map(
        (name) =>
          `the workflow logs in to your registry with the secret ${name}, which the repository must have`,
      ),
    ...(action || survey.hasRuntime
      ? []
      : [
          `the workflow runs the newest rhachet-hooks. To pin it, make its last step \`uses: ${REPOSITORY}@<commit>\`.`,
        ]),
  ];
  return { text, notes };
};

/** Plans a workflow that checks each pull request, unless one does so already. */
export const planWorkflow = async (input: {
  snapshot: Snapshot;
  top: string;
  survey: Survey;
}): Promise<SetupPart> => {
  const { folder, texts } = await readWorkflows(input);
  const others = [...texts.values()].join('\n');
  const project = posixRelative(input.top, input.snapshot.root);
  if (RUNS_CHECK.test(others)) {
    const note = `a workflow runs the check, but none names ${project}. To check it in CI, add a step \`uses: ${ACTION}\` with that "working-directory".`;
    return project === '.' || others.includes(project) ? {} : { notes: [note] };
  }
  const path = `${folder}/${FILE}`;
  if (texts.has(FILE))
    return {
      notes: [`${path} is left as it is. To check in CI, add the step \`uses: ${ACTION}\` after an install.`],
    };

  const manager = await findPackageManager(input);
  const uses = [...others.matchAll(USES)].map(
    ([, action, ref, comment]) => ({ action, ref, comment }) as Use,
  );
  const refOf = chooseRefs(uses, manager.lockText);
  const { text, notes } = await renderWorkflow({ ...input, manager, others, refOf }, uses);
  return { changes: [{ path, before: null, after: text, purpose: PURPOSE }], notes };
};

// This matches the steps that `init`, in any release, puts before the check.
const PREPARES =
  /^(actions\/(checkout|setup-node)|oven-sh\/setup-bun|pnpm\/action-setup)@|^(git init\n|printf '\/\/|corepack |(npm|pnpm|yarn|bun) (ci|install|run build)\b)/;

/** A generated workflow has our name and one job, which only prepares and runs this project's check. */
const isGenerated = (text: string, project: string): boolean => {
  const document = parseDocument(text);
  const { name, jobs } = (document.errors.length === 0 && document.toJS()) || {};
  if (name !== NAME || !isRecord(jobs) || Object.keys(jobs).join() !== 'check') return false;
  const steps = [(jobs.check as Step | null)?.steps].flat() as ((Step & { with?: Step }) | undefined)[];
  const last = steps.pop();
  return (
    steps.every((step) => PREPARES.test(String(step?.uses ?? step?.run))) &&
    RUNS_CHECK.test(stringify(last ?? {})) &&
    ((last?.with ?? last)?.['working-directory'] ?? '.') === project
  );
};

/** Removes the workflow that `init` wrote. Any other that runs the check gets a note. */
export const planWorkflowRemoval = async (input: { snapshot: Snapshot; top: string }): Promise<SetupPart> => {
  const { folder, texts } = await readWorkflows(input);
  const project = posixRelative(input.top, input.snapshot.root);
  const checking = [...texts].filter(([, text]) => RUNS_CHECK.test(text));
  const own = checking.filter(([name, text]) => name === FILE && isGenerated(text, project));
  return {
    changes: own.map(([name, before]) => ({
      path: `${folder}/${name}`,
      before,
      after: null,
      purpose: PURPOSE,
    })),
    notes: checking
      .filter((workflow) => !own.includes(workflow))
      .map(([name]) => `${folder}/${name} still runs the check: take that out by hand`),
  };
};
