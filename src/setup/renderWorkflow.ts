// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings hold GitHub's expressions.
import { posix } from 'node:path';
import { stringify } from 'yaml';
import { isOlderVersion } from '../domain/values';
import { listDefaultBranches } from '../git/history';
import { ROLE_PACKAGE } from '../roles/loadPackageRoles';
import { readManifest } from '../roles/readManifest';
import { launcherOf } from '../support/launcher';
import { posixRelative } from '../support/paths';
import { findRegistryLogin, inFolder, planInstallSteps, type Step, type WorkflowInput } from './installSteps';
import { REPOSITORY } from './packageManager';
import { BOTS, CHECK, type WorkflowKind } from './workflowKinds';

export const ACTION = `${REPOSITORY}@v1`;

const USES = /^[^#\n]*\buses:\s*['"]?([\w.-]+\/[\w./-]+)@([\w./-]+)['"]?(?: +(# *v?\d[\w.-]*))?/gm;
const COMMIT = /^[0-9a-f]{40}$/;

// Earlier versions of these actions run on Node 20, which GitHub has retired.
const FIRST_ON_NODE_24: Record<string, string> = {
  'actions/checkout': '5.0.0',
  'actions/setup-node': '5.0.0',
  'pnpm/action-setup': '5.0.0',
  'oven-sh/setup-bun': '2.2.0',
};

interface Use {
  action: string;
  ref: string;
  /** Update bots know a pin's version by this comment. */
  comment: string | undefined;
}

const isOnNode20 = ({ action, ref, comment }: Use): boolean => {
  const version = /^[#v ]*(\d+)(\.\d+)?/.exec((COMMIT.test(ref) ? comment : ref) ?? '');
  const first = FIRST_ON_NODE_24[action];
  // A version with no minor part stands for the newest of its line.
  return Boolean(first && version && isOlderVersion(`${version[1]}${version[2] ?? '.999'}.0`, first));
};

/** Where a repository pins any action by commit, its rules may forbid tags, so we use only what it uses already. */
const chooseRefs = (uses: Use[], lockText: string | null): WorkflowInput['refOf'] => {
  const pins = uses.filter(({ ref }) => COMMIT.test(ref));
  const installed = new RegExp(`${REPOSITORY}[^\\s"',]*?\\b([0-9a-f]{40})\\b`).exec(lockText ?? '')?.[1];
  return (tagged) => {
    if (pins.length === 0) return tagged;
    if (tagged === ACTION && installed) return `${REPOSITORY}@${installed}`;
    const use = [...pins, ...uses].find((each) => tagged.startsWith(`${each.action}@`) && !isOnNode20(each));
    return use && `${use.action}@${use.ref}`;
  };
};

const checkOut = ({ refOf }: WorkflowInput, { commit }: WorkflowKind): Step => {
  const uses = refOf('actions/checkout@v7');
  if (uses) return { uses, with: { ref: commit, 'persist-credentials': false } };
  const fetch = `git -c credential.helper='!gh auth git-credential' fetch --depth 1 "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$COMMIT"`;
  return {
    run: `git init\n${fetch}\ngit checkout FETCH_HEAD\n`,
    env: { GH_TOKEN: '${{ github.token }}', COMMIT: commit ?? '${{ github.sha }}' },
  };
};

/** Where the action cannot be used, the runner's own Node serves. */
const setUpNode = ({ refOf }: WorkflowInput): Step[] => {
  const uses = refOf('actions/setup-node@v6');
  // The action's cache would look for the package manager, which only a later step provides.
  return uses ? [{ uses, with: { 'node-version': 24, 'package-manager-cache': false } }] : [];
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

/** Where no commit of the Action is known, the check makes do with our command. Only the Action can fix. */
const planLastStep = (input: WorkflowInput, kind: WorkflowKind): { step: Step; notes: string[] } => {
  const { snapshot, top, survey, manager } = input;
  const folder = inFolder(posixRelative(top, snapshot.root));
  const action = input.refOf(ACTION);
  const howToPin = `make its last step \`uses: ${REPOSITORY}@<commit>\`.`;
  if (kind === CHECK && !action) {
    // The bin is called by its path, because npx would read the registry's config.
    const bin = `./${posix.join(manager.folder, 'node_modules/.bin/rhachet-hooks')}`;
    return {
      step: { run: `${survey.hasRuntime ? bin : launcherOf(false)} check`, ...folder },
      notes: survey.hasRuntime ? [] : [`the workflow runs the newest rhachet-hooks. To pin it, ${howToPin}`],
    };
  }
  const inputs = { ...(kind !== CHECK && { mode: kind.mode }), ...kind.inputs, ...folder };
  return {
    step: { uses: action ?? ACTION, ...(Object.keys(inputs).length > 0 && { with: inputs }) },
    notes: action ? [] : [`${kind.name}.yml names the Action by its tag. To pin it, ${howToPin}`],
  };
};

const describeSecrets = (env: Record<string, string>, others: string, kind: WorkflowKind): string[] =>
  Object.values(env)
    .flatMap((value) => /secrets\.(\w+)/.exec(value)?.[1] ?? [])
    .flatMap((name) => {
      if (kind === BOTS) return `Dependabot's runs see only its own secrets, so add ${name} to those too`;
      return others.includes(`secrets.${name}`)
        ? []
        : `the workflow logs in to your registry with the secret ${name}, which the repository must have`;
    });

/** Gives a workflow's text, which installs as the project does, and what the user must still see to. */
export const renderWorkflow = async (
  project: Omit<WorkflowInput, 'refOf'>,
  kind: WorkflowKind,
): Promise<{ text: string; notes: string[] }> => {
  const { top, survey, others, manager } = project;
  const uses = Array.from(
    others.matchAll(USES),
    ([, action, ref, comment]) => ({ action, ref, comment }) as Use,
  );
  const input = { ...project, refOf: chooseRefs(uses, manager.lockText) };
  const last = planLastStep(input, kind);
  const installs = (!last.step.uses && survey.hasRuntime) || (await loadsCode(input));
  const login = installs ? await findRegistryLogin(input) : null;
  const steps = [
    checkOut(input, kind),
    ...(login ? [...setUpNode(input), ...(await planInstallSteps(input, login))] : []),
    last.step,
  ];

  const branches = (await listDefaultBranches({ top })).map((name) => name.replace(/[+!]/g, '\\$&'));
  const workflow = {
    name: kind.name,
    on: kind.on(branches),
    permissions: {
      ...(kind === CHECK ? { contents: 'read' } : { contents: 'write', 'pull-requests': 'write' }),
      ...(login?.usesGitHubPackages && { packages: 'read' }),
    },
    ...(kind !== CHECK && { concurrency: `${kind.name}-\${{ github.ref }}` }),
    jobs: { [kind.mode]: { if: kind.condition, 'runs-on': 'ubuntu-latest', steps } },
  };
  const text = stringify(workflow, { nullStr: '', lineWidth: 0, aliasDuplicateObjects: false }).replace(
    USES,
    (line, _action, pin) => {
      const comment = COMMIT.test(pin) && uses.find(({ ref }) => ref === pin)?.comment;
      return comment ? `${line} ${comment}` : line;
    },
  );
  return {
    text,
    notes: [...describeSecrets(login?.env ?? {}, others, kind), ...last.notes, ...(kind.notes ?? [])],
  };
};
