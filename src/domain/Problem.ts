import type { Location } from './errors';

/** What each kind of drift does to the user, most harmful first. It is the message where none is more exact. */
export const MESSAGE_OF_DRIFT = {
  misplaced: 'does not fire at the moment that it is declared for',
  missing: 'is declared but not in the config, so it never runs',
  unanchored: 'once the agent runs `cd`, a relative command is not found, and the action goes on unguarded',
  changed: 'differs from what is declared, which may change when or how it runs',
  stale: 'still runs, though it is disabled or no longer declared',
  orphan: 'still runs, though its role is gone',
  duplicate: 'is in the config more than once, so an update would leave a copy behind',
  untagged: 'has lost its author tag, so it would be neither updated nor removed',
} as const;

export type DriftKind = keyof typeof MESSAGE_OF_DRIFT;

/** The causes of drift in something else than a hook's entry. For an entry, the kind is the code. */
const KIND_OF_DRIFT = {
  'lock-missing': 'missing',
  'lock-outdated': 'changed',
  'lock-unneeded': 'stale',
  'copy-unneeded': 'stale',
  'merge-conflict': 'changed',
  'dead-plugin': 'misplaced',
} as const satisfies Record<string, DriftKind>;

/** Each cause of a notice, with the kind that the JSON report gives it. */
const KIND_OF_NOTICE = {
  'role-kept': 'kept',
  'agent-dropped': 'dropped',
  'hook-disabled': 'disabled',
  'supplier-gap': 'supplied',
  'declaration-warning': 'declaration',
  'disable-unmatched': 'config',
  'needs-approval': 'config',
  'cannot-be-skipped': 'config',
  'event-recent': 'config',
  'anchor-off': 'config',
  'anchor-set': 'config',
  'agent-gap': 'unsupported',
  'plugin-part': 'unsupported',
  'copy-edited': 'copy',
  'copy-unnamed': 'copy',
  'copy-behind': 'copy',
  'tag-moved': 'copy',
  'agent-skipped': 'skipped',
  'config-unbound': 'skipped',
  'config-ignored': 'skipped',
  'deny-rules-unenforced': 'skipped',
  'rhachet-resyncs': 'script',
  'runtime-kept': 'format',
  'hooks-unread': 'skipped',
  'hooks-unshared': 'unshared',
} as const;

export type NoticeKind = (typeof KIND_OF_NOTICE)[keyof typeof KIND_OF_NOTICE];

/** Why a hook does not do its job. One cause can be certain in one project, and only likely in another. */
export type HealthCode =
  // These concern a config.
  | 'config-unreadable'
  | 'config-unread'
  | 'config-dead-link'
  | 'config-stray-key'
  | 'config-bom'
  | 'config-wrapped'
  | 'entry-malformed'
  | 'setting-invalid'
  | 'hooks-switched-off'
  | 'hook-switched-off'
  // These concern when a hook fires.
  | 'event-unknown'
  | 'condition-without-tool'
  | 'condition-invalid'
  | 'matcher-invalid'
  | 'matcher-unknown-name'
  | 'matcher-is-rule'
  | 'matcher-is-server'
  | 'fires-twice'
  // These concern a command, or the code that it runs.
  | 'command-syntax'
  | 'variable-invented'
  | 'variable-unset'
  | 'variable-unquoted'
  | 'personal-path'
  | 'path-relative'
  | 'timeout-unit'
  | 'except-unknown'
  | 'script-missing'
  | 'script-case'
  | 'script-crlf'
  | 'script-ignored'
  | 'script-unpacked'
  | 'script-not-executable'
  | 'opens-dev-stdin'
  | 'script-syntax'
  | 'load-missing'
  | 'module-kind'
  | 'field-not-sent'
  | 'input-read-twice'
  | 'path-never-matches'
  | 'cannot-refuse'
  | 'status-lost'
  | 'reason-lost'
  | 'stop-loop'
  | 'answer-ignored'
  | 'output-unheard'
  | 'check-unheard'
  | 'transcript-missing'
  | 'env-file-ignored'
  // Only `doctor` finds these.
  | 'project-unreadable'
  | 'configs-drifted'
  | 'hooks-suspect'
  | 'commit-hook-missing'
  | 'commit-hook-off'
  | 'commit-hook-unreadable'
  | 'program-missing'
  | 'node-unusable'
  | 'shell-lacks-syntax'
  | 'role-unlinked'
  | 'plugin-missing'
  | 'agent-missing'
  | 'agent-outdated'
  | 'agent-untrusted'
  | 'agent-trust-unknown'
  | 'agent-in-subfolder'
  | 'agent-never-fired';

type DriftCode = DriftKind | keyof typeof KIND_OF_DRIFT;

/** The name of a cause. Programs and tests go by it, so it stays when the message is reworded. */
export type ProblemCode = DriftCode | keyof typeof KIND_OF_NOTICE | HealthCode | 'undeclared';

/** Anything that we tell a user about their hooks: drift, a hook that fails or may fail, or a notice. */
export interface Problem {
  code: ProblemCode;
  /** `sync` fixes drift. A `broken` hook surely fails, and a `suspect` one probably does. */
  kind: DriftKind | 'broken' | 'suspect' | 'undeclared' | NoticeKind;
  /** It says what goes wrong for the user. */
  message: string;
  /** It says what a person must do, and is null for drift and for a notice. */
  fix: string | null;
  /** It is empty where the problem is in no file. */
  file: string;
  /** The line in the file as it is now. */
  line: number | null;
  /** This and the next two are null where the problem concerns no single hook. */
  author: string | null;
  /** The event and matcher, such as `PreToolUse Bash`. */
  event: string | null;
  /** The command, or the id of a handler. */
  command: string | null;
  /** The line as it should be, where a rule can tell. */
  corrected?: string;
  /** It is set where there is only one right form, which `check --fix` then writes. */
  repair?: Repair;
}

/** A change to a script, by its path from the project, or to the command in a hook's entry. */
export type Repair =
  | { kind: 'run-bit' | 'line-ends'; path: string }
  | { kind: 'command'; event: string; from: string; to: string };

type Details = Partial<Omit<Problem, 'code' | 'kind'>>;

const problemOf = (code: ProblemCode, kind: Problem['kind'], message: string, details: Details): Problem => ({
  code,
  kind,
  message,
  fix: details.fix ?? null,
  file: details.file ?? '',
  line: details.line ?? null,
  author: details.author ?? null,
  event: details.event ?? null,
  command: details.command ?? null,
  ...(details.corrected && { corrected: details.corrected }),
  ...(details.repair && { repair: details.repair }),
});

/** A way in which a file differs from what is declared. */
export const drift = (code: DriftCode, details: Details & { file: string }): Problem => {
  const kind = (KIND_OF_DRIFT as Record<string, DriftKind>)[code] ?? (code as DriftKind);
  return problemOf(code, kind, details.message ?? MESSAGE_OF_DRIFT[kind], details);
};

/** Something that the user should know, and that fails no check. */
export const notice = (code: keyof typeof KIND_OF_NOTICE, message: string, place: Location = {}): Problem =>
  problemOf(code, KIND_OF_NOTICE[code], message, place);

/** A hook that the setting `strict` refuses. It fails a check as a broken one does, and `sync` never removes it. */
export const undeclared = (message: string, details: Details): Problem =>
  problemOf('undeclared', 'undeclared', message, details);

/** A hook is `broken` only where its failure is certain. Otherwise it is `suspect`. */
export const certainIf =
  (isSure: boolean) =>
  (code: HealthCode, message: string, fix: string, details: Details = {}): Problem =>
    problemOf(code, isSure ? 'broken' : 'suspect', message, { ...details, fix });

export const certain = certainIf(true);
export const likely = certainIf(false);

/** Words a key and its value as a corrected line of a config. */
export const asSetting = (key: string | number, value: unknown): string =>
  `"${key}": ${JSON.stringify(value)}`;

export const isCertain = ({ kind }: Problem): boolean => kind === 'broken';

/** A remark needs no action. To repeat it at every check would hide the notices that do. */
export const isRemark = ({ kind }: Problem): boolean =>
  kind === 'unsupported' || kind === 'supplied' || kind === 'disabled';

/** A line of `doctor`: a problem, or the text of a check that passed. It never quotes a command, which may hold a token. */
export type DoctorLine = Problem | string;

/** The lines of `doctor` by topic: `project`, `programs`, or an agent's name. */
export type Checkup = Record<string, DoctorLine[]>;
