/** What an agent sends to a hook that it runs itself, and which answers it hears. Its `events` say where a hook can refuse or add context. */
export interface Dialect {
    /** The program that speaks it, where that is not the agent itself. */
    name?: string;
    /** Its own word for a field that Claude Code sends, or null where it sends no such field. */
    renames: Record<string, string | null>;
    /** The event's own fields, where it has the tool's keys at the top. */
    sends?: string;
    /** We know what it sends at this event, and too little of what it hears. */
    isInputOnly?: boolean;
    /** The key of an answer whose text sends the agent back to work. The agent itself limits how often. */
    followUp?: string;
    /** The keys of each tool's input, by the name that a matcher uses. */
    toolKeys: Record<string, string>;
    /** It makes a tool's `file_path` absolute before a hook sees it. */
    sendsAbsolutePaths?: boolean;
    /** Plain stdout reaches the model at the events where it does in Claude Code. */
    hearsPlainText: boolean;
    /** The exit statuses that refuse a tool. */
    refusingStatus: 'two' | 'above one' | 'any';
    /** Where the reason for such a refusal is taken from. With `json`, a status refuses nothing but a tool. */
    reasonFrom: 'stderr' | 'either' | 'json';
    /** Exit 2 with no reason lets the action go on. */
    needsReason?: boolean;
    /** The answers that refuse a tool, each as a path and its value. The first is the one that we advise. */
    denials: string[];
    /** The paths in an answer whose text reaches the model. The first is the one that we advise. */
    contexts: string[];
}
