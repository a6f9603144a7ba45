import type { Location } from './errors';
/** What each kind of drift does to the user, most harmful first. It is the message where none is more exact. */
export declare const MESSAGE_OF_DRIFT: {
    readonly misplaced: 'does not fire at the moment that it is declared for';
    readonly missing: 'is declared but not in the config, so it never runs';
    readonly unanchored: 'once the agent runs `cd`, a relative command is not found, and the action goes on unguarded';
    readonly changed: 'differs from what is declared, which may change when or how it runs';
    readonly stale: 'still runs, though it is disabled or no longer declared';
    readonly orphan: 'still runs, though its role is gone';
    readonly duplicate: 'is in the config more than once, so an update would leave a copy behind';
    readonly untagged: 'has lost its author tag, so it would be neither updated nor removed';
};
export type DriftKind = keyof typeof MESSAGE_OF_DRIFT;
/** The causes of drift in something else than a hook's entry. For an entry, the kind is the code. */
declare const KIND_OF_DRIFT: {
    readonly 'lock-missing': 'missing';
    readonly 'lock-outdated': 'changed';
    readonly 'lock-unneeded': 'stale';
    readonly 'copy-unneeded': 'stale';
    readonly 'merge-conflict': 'changed';
    readonly 'dead-plugin': 'misplaced';
};
/** Each cause of a notice, with the kind that the JSON report gives it. */
declare const KIND_OF_NOTICE: {
    readonly 'role-kept': 'kept';
    readonly 'agent-dropped': 'dropped';
    readonly 'hook-disabled': 'disabled';
    readonly 'supplier-gap': 'supplied';
    readonly 'declaration-warning': 'declaration';
    readonly 'disable-unmatched': 'config';
    readonly 'needs-approval': 'config';
    readonly 'cannot-be-skipped': 'config';
    readonly 'event-recent': 'config';
    readonly 'anchor-off': 'config';
    readonly 'anchor-set': 'config';
    readonly 'agent-gap': 'unsupported';
    readonly 'plugin-part': 'unsupported';
    readonly 'copy-edited': 'copy';
    readonly 'copy-unnamed': 'copy';
    readonly 'copy-behind': 'copy';
    readonly 'tag-moved': 'copy';
    readonly 'agent-skipped': 'skipped';
    readonly 'config-unbound': 'skipped';
    readonly 'config-ignored': 'skipped';
    readonly 'deny-rules-unenforced': 'skipped';
    readonly 'rhachet-resyncs': 'script';
    readonly 'runtime-kept': 'format';
    readonly 'hooks-unread': 'skipped';
    readonly 'hooks-unshared': 'unshared';
};
export type NoticeKind = (typeof KIND_OF_NOTICE)[keyof typeof KIND_OF_NOTICE];
/** Why a hook does not do its job. One cause can be certain in one project, and only likely in another. */
export type HealthCode = 'config-unreadable' | 'config-unread' | 'config-dead-link' | 'config-stray-key' | 'config-bom' | 'config-wrapped' | 'entry-malformed' | 'setting-invalid' | 'hooks-switched-off' | 'hook-switched-off' | 'event-unknown' | 'condition-without-tool' | 'condition-invalid' | 'matcher-invalid' | 'matcher-unknown-name' | 'matcher-is-rule' | 'matcher-is-server' | 'fires-twice' | 'command-syntax' | 'variable-invented' | 'variable-unset' | 'variable-unquoted' | 'personal-path' | 'path-relative' | 'timeout-unit' | 'except-unknown' | 'script-missing' | 'script-case' | 'script-crlf' | 'script-ignored' | 'script-unpacked' | 'script-not-executable' | 'opens-dev-stdin' | 'script-syntax' | 'load-missing' | 'module-kind' | 'field-not-sent' | 'input-read-twice' | 'path-never-matches' | 'cannot-refuse' | 'status-lost' | 'reason-lost' | 'stop-loop' | 'answer-ignored' | 'output-unheard' | 'check-unheard' | 'transcript-missing' | 'env-file-ignored' | 'project-unreadable' | 'configs-drifted' | 'hooks-suspect' | 'commit-hook-missing' | 'commit-hook-off' | 'commit-hook-unreadable' | 'program-missing' | 'node-unusable' | 'shell-lacks-syntax' | 'role-unlinked' | 'plugin-missing' | 'agent-missing' | 'agent-outdated' | 'agent-untrusted' | 'agent-trust-unknown' | 'agent-in-subfolder' | 'agent-never-fired';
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
export type Repair = {
    kind: 'run-bit' | 'line-ends';
    path: string;
} | {
    kind: 'command';
    event: string;
    from: string;
    to: string;
};
type Details = Partial<Omit<Problem, 'code' | 'kind'>>;
/** A way in which a file differs from what is declared. */
export declare const drift: (code: DriftCode, details: Details & {
    file: string;
}) => Problem;
/** Something that the user should know, and that fails no check. */
export declare const notice: (code: keyof typeof KIND_OF_NOTICE, message: string, place?: Location) => Problem;
/** A hook that the setting `strict` refuses. It fails a check as a broken one does, and `sync` never removes it. */
export declare const undeclared: (message: string, details: Details) => Problem;
/** A hook is `broken` only where its failure is certain. Otherwise it is `suspect`. */
export declare const certainIf: (isSure: boolean) => (code: HealthCode, message: string, fix: string, details?: Details) => Problem;
export declare const certain: (code: HealthCode, message: string, fix: string, details?: Details) => Problem;
export declare const likely: (code: HealthCode, message: string, fix: string, details?: Details) => Problem;
/** Words a key and its value as a corrected line of a config. */
export declare const asSetting: (key: string | number, value: unknown) => string;
export declare const isCertain: ({ kind }: Problem) => boolean;
/** A remark needs no action. To repeat it at every check would hide the notices that do. */
export declare const isRemark: ({ kind }: Problem) => boolean;
/** A line of `doctor`: a problem, or the text of a check that passed. It never quotes a command, which may hold a token. */
export type DoctorLine = Problem | string;
/** The lines of `doctor` by topic: `project`, `programs`, or an agent's name. */
export type Checkup = Record<string, DoctorLine[]>;
export {};
