/** Every event tells this about where it came from. */
export interface HookEventMetadata {
    /** This is the agent's id, such as `codex`. */
    brain?: string;
    /** This is the absolute path of the project. */
    projectRoot?: string;
    sessionId?: string;
    /** On `session:start`, it is `startup`, `resume`, `clear` or `compact`. */
    source?: string;
    /** An agent is about to do this. It is absent under `try`, where nothing follows. */
    isLive?: true;
    /** It is set on a shell event whose command is not for a POSIX shell. */
    shell?: 'powershell' | 'cmd';
    /** On `file:read`, a search tool shows only the lines that match this. */
    search?: {
        pattern: string;
        ignoresCase?: boolean;
    };
    /** This is the payload as the agent sent it. */
    raw?: unknown;
    [key: string]: unknown;
}
type Input = Record<string, unknown>;
/** A field that the agent does not give is absent. Paths are absolute, and durations are in milliseconds. */
interface HookEventFields {
    'session:start': {
        tool: string;
        version?: string;
        workingDirectory: string;
    };
    'prompt:submit': {
        prompt: string;
    };
    'tool:before': {
        toolName: string;
        input: Input;
    };
    'file:read': {
        path: string;
    };
    'file:write': {
        path: string;
        content: string;
    };
    'file:edit': {
        path: string;
        oldContent: string;
        newContent: string;
    };
    'file:delete': {
        path: string;
    };
    'shell:before': {
        command: string;
        cwd: string;
    };
    'mcp:before': {
        server?: string;
        method: string;
        params: Input;
    };
    'session:end': {
        tool: string;
        duration?: number;
    };
    'prompt:response': {
        response?: string;
        model?: string;
        tokens?: {
            input?: number;
            output?: number;
        };
    };
    'tool:after': {
        toolName: string;
        input: Input;
        output?: unknown;
        duration?: number;
    };
    'shell:after': {
        command: string;
        cwd: string;
        exitCode?: number;
        stdout?: string;
        stderr?: string;
        duration?: number;
    };
    'mcp:after': {
        server?: string;
        method: string;
        params: Input;
        result?: unknown;
        duration?: number;
    };
    notification: {
        level?: 'info' | 'warn' | 'error';
        message: string;
    };
}
export type HookEventType = keyof HookEventFields;
export type HookEventOf<T extends HookEventType> = T extends unknown ? {
    type: T;
    timestamp: number;
    metadata: HookEventMetadata;
} & HookEventFields[T] : never;
export type HookEvent = HookEventOf<HookEventType>;
export type HookPhase = 'before' | 'after';
/** A hook can block a `before` event, and only observe an `after` event. */
export declare const PHASE_OF_EVENT: Readonly<Record<HookEventType, HookPhase>>;
/** This stands for the tools of every MCP server, as Claude Code names them. */
export declare const MCP_TOOLS = "mcp__.*";
/** These tools raise each event. An event that is absent here is raised by any tool, or by none. */
export declare const TOOLS_OF_EVENT: Readonly<Partial<Record<HookEventType, readonly string[]>>>;
export {};
