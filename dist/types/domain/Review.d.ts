/** Something in a new line that deserves a second look. */
export interface Mark {
    /** A `guard` mark says that the built-in guards would stop an agent that ran the line. */
    kind: 'network' | 'credentials' | 'guard';
    /** It completes "This line …". */
    reason: string;
    /** The line in the new text. It is null in a hook's own command. */
    line: number | null;
    text: string;
}
/** How a file that a hook runs or loads has changed. */
export interface CodeDiff {
    file: string;
    /** The name of a script in package.json, whose text is compared in place of the file's. */
    script: string | null;
    /** A file counts as `added` when a hook first runs it, even if the base holds it. */
    status: 'added' | 'removed' | 'changed';
    /** A person cannot read such a file, so it has no diff. */
    opaque: 'binary' | 'minified' | null;
    /** The hunks of a unified diff. */
    diff: string;
    /** How its run bit or its line ends have changed, as in `gains the run bit`. */
    formChanges?: string[];
    marks: Mark[];
}
/** One hook, however many agents run it. */
export interface ReviewedHook {
    /** The command, a handler's id, or the path of a file of code. */
    command: string;
    /** The hook's other spellings, where its agents' entries differ. */
    otherCommands: string[];
    /** Each event and matcher at which it fires, such as `PreToolUse Bash`. */
    events: string[];
    agents: string[];
    /** It is null for a hand-written hook. */
    author: string | null;
    /** The plugin, skill or nested project that holds it, as in `plugin formatter`. */
    scope: string | null;
    file: string;
    line: number | null;
}
export interface EntryChange extends ReviewedHook {
    kind: 'added' | 'removed' | 'changed';
    /** The fields that differ, or all fields of a new hook. Null stands for one that is not set. */
    fields: {
        name: string;
        before: unknown;
        after: unknown;
    }[];
    marks: Mark[];
    /** The files that no hook of the base ran. */
    code: CodeDiff[];
}
export interface CodeChange extends CodeDiff {
    kind: 'code';
    /** It is empty for a file that lies among hooks' scripts, where we cannot tell which hook uses it. */
    hooks: ReviewedHook[];
}
export interface SettingChange {
    kind: 'setting';
    file: string;
    /** The setting's path, such as `guard.allowPaths`. */
    setting: string;
    change: 'gains' | 'loses';
    values: string[];
    /** What follows from it. */
    effect: string;
}
export interface RuntimeChange {
    kind: 'runtime';
    file: string;
    /** The version that the base's lock file names, if any. */
    before: string | null;
    version: string | null;
    /** The committed files are exactly those of a release that this rhachet-hooks knows. */
    isKnownRelease: boolean;
}
export type HookChange = EntryChange | CodeChange | SettingChange | RuntimeChange;
/** A role package of which both releases were read. */
export interface PackageChange {
    name: string;
    /** It is null where the base does not depend on the package. */
    before: string | null;
    version: string;
    /** Its files of code that changed, apart from those that a hook is seen to run. */
    otherCode: string[];
}
/** Something of which we cannot tell whether it changed. */
export interface NotCompared {
    /** A file or a package. */
    subject: string;
    reason: string;
}
/** What will run that did not before. */
export interface Review {
    /** What the project was compared with, as a person would name it. */
    base: string;
    /** How many hooks were added, removed or changed, or run code that changed. */
    hooksChanged: number;
    changes: HookChange[];
    packages: PackageChange[];
    notCompared: NotCompared[];
}
/** Whether anything that runs is known to have changed. */
export declare const hasChanges: ({ changes, packages }: Review) => boolean;
/** What could not be compared needs a look as much as a change does. */
export declare const needsReviewer: (review: Review | undefined) => boolean;
