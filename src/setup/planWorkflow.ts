import { join } from 'node:path';
import { parseDocument, stringify } from 'yaml';
import { listBoundCopies } from '../domain/RoleCopy';
import type { Snapshot } from '../domain/Snapshot';
import { isRecord } from '../domain/values';
import type { Survey } from '../hooks-sync/survey';
import { posixRelative } from '../support/paths';
import type { Step } from './installSteps';
import { findPackageManager, REPOSITORY } from './packageManager';
import { ACTION, renderWorkflow } from './renderWorkflow';
import type { SetupPart } from './SetupPart';
import { AUTOFIX, BOTS, CHECK, UPDATE, WORKFLOW_KINDS, type WorkflowKind } from './workflowKinds';

const RUNS_US = new RegExp(`^[^#\\n]*(uses:\\s*['"]?${REPOSITORY}[@/]|rhachet-hooks\\S* check\\b)`, 'im');

interface Workflow {
  path: string;
  text: string;
}

const readWorkflows = async (input: {
  snapshot: Snapshot;
  top: string;
}): Promise<{ workflows: Workflow[]; pathOf(kind: WorkflowKind): string }> => {
  const { snapshot, top } = input;
  const folder = posixRelative(snapshot.root, join(top, '.github/workflows'));
  const names = ((await snapshot.list(folder)) ?? []).filter((name) => /\.ya?ml$/.test(name));
  const read = async (path: string): Promise<Workflow> => ({ path, text: (await snapshot.read(path)) ?? '' });
  return {
    workflows: await Promise.all(names.map((name) => read(`${folder}/${name}`))),
    pathOf: ({ name }) => `${folder}/${name}.yml`,
  };
};

const parseWorkflow = (text: string): Record<string, unknown> => {
  const document = parseDocument(text);
  return (document.errors.length === 0 && document.toJS()) || {};
};

const listEvents = (text: string): string[] => {
  const { on } = parseWorkflow(text);
  return isRecord(on) ? Object.keys(on) : [on].flat().map(String);
};

/** A fix on everyone's pull requests makes a check of them needless. */
const fixesEveryPull = (text: string): boolean =>
  listEvents(text).includes('pull_request') && !text.includes('[bot]');

/** Tells whether a workflow that runs us has this kind's mode on one of its events, whoever wrote it. */
const doesJobOf = (kind: WorkflowKind, text: string): boolean => {
  const hasMode = (mode: string): boolean =>
    new RegExp(`^[^#\\n]*\\bmode:[^#\\n]*\\b${mode}\\b`, 'm').test(text);
  if (kind === CHECK)
    return hasMode('check') || !(hasMode('fix') || hasMode('update')) || fixesEveryPull(text);
  return hasMode(kind.mode) && listEvents(text).some((event) => event in kind.on([]));
};

/** Plans the check's workflow, those of autofix, or both. It leaves out each whose job some workflow does already. */
export const planWorkflows = async (input: {
  snapshot: Snapshot;
  top: string;
  survey: Survey;
  wantsCheck: boolean;
  wantsAutofix: boolean;
}): Promise<SetupPart> => {
  const { workflows, pathOf } = await readWorkflows(input);
  const project = posixRelative(input.top, input.snapshot.root);
  const others = workflows.map(({ text }) => text).join('\n');
  const manager = await findPackageManager(input);

  const plan = async (kind: WorkflowKind): Promise<SetupPart> => {
    const { purpose, mode } = kind;
    const step = `a step \`uses: ${ACTION}\`${kind === CHECK ? '' : ` with \`mode: ${mode}\``}`;
    const alike = workflows.filter(({ text }) => RUNS_US.test(text) && doesJobOf(kind, text));
    if (alike[0]) {
      const note = `${alike[0].path} does not name ${project}. For ${purpose} there too, add ${step} in that "working-directory".`;
      return project === '.' || alike.some(({ text }) => text.includes(project)) ? {} : { notes: [note] };
    }
    const path = pathOf(kind);
    if (workflows.some((workflow) => workflow.path === path))
      return { notes: [`${path} is left as it is. For ${purpose}, add ${step} after an install.`] };
    const { text, notes } = await renderWorkflow({ ...input, manager, others }, kind);
    return { changes: [{ path, before: null, after: text, purpose }], notes };
  };

  const hasCopy = listBoundCopies(input.survey.roles).length > 0;
  const kinds = [
    ...(input.wantsCheck ? [CHECK] : []),
    ...(input.wantsAutofix ? [AUTOFIX, BOTS, ...(hasCopy ? [UPDATE] : [])] : []),
  ];
  const parts = await Promise.all(kinds.map(plan));
  return {
    changes: parts.flatMap(({ changes = [] }) => changes),
    notes: [...new Set(parts.flatMap(({ notes = [] }) => notes))],
  };
};

// This matches the steps that `init`, in any release, puts before the last one.
const PREPARES =
  /^(actions\/(checkout|setup-node)|oven-sh\/setup-bun|pnpm\/action-setup)@|^(git init\n|printf '\/\/|corepack |(npm|pnpm|yarn|bun) (ci|install|run build)\b)/;

/** A generated workflow has our name and one job, which only prepares and runs us on this project. */
const isGenerated = (kind: WorkflowKind, text: string, project: string): boolean => {
  const { name, jobs } = parseWorkflow(text);
  if (name !== kind.name || !isRecord(jobs) || Object.keys(jobs).join() !== kind.mode) return false;
  const steps = [(jobs[kind.mode] as Step | null)?.steps].flat() as ((Step & { with?: Step }) | undefined)[];
  const last = steps.pop();
  return (
    steps.every((step) => PREPARES.test(String(step?.uses ?? step?.run))) &&
    RUNS_US.test(stringify(last ?? {})) &&
    ((last?.with ?? last)?.['working-directory'] ?? '.') === project
  );
};

/** Removes the workflows that `init` wrote. Any other that runs us gets a note. */
export const planWorkflowRemoval = async (input: { snapshot: Snapshot; top: string }): Promise<SetupPart> => {
  const { workflows, pathOf } = await readWorkflows(input);
  const project = posixRelative(input.top, input.snapshot.root);
  const part: Required<Pick<SetupPart, 'changes' | 'notes'>> = { changes: [], notes: [] };
  for (const { path, text } of workflows.filter(({ text }) => RUNS_US.test(text))) {
    const kind = WORKFLOW_KINDS.find((kind) => path === pathOf(kind) && isGenerated(kind, text, project));
    if (kind) part.changes.push({ path, before: text, after: null, purpose: kind.purpose });
    else part.notes.push(`${path} still runs rhachet-hooks: take that out by hand`);
  }
  return part;
};
