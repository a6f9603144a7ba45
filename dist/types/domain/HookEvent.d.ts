/** what every event tells about where it came from */
export interface HookEventMetadata {
    /** the agent's id, such as `codex` */
    brain?: string;
    /** absolute path of the project */
    projectRoot?: string;
    sessionId?: string;
    /** on `session:start`: `startup`, `resume`, `clear` or `compact` */
    source?: string;
    /** an agent is about to do this; absent under `try`, where nothing follows */
    isLive?: true;
    /** on a shell event, where the command is not for a POSIX shell */
    shell?: 'powershell' | 'cmd';
    /** the payload as the agent sent it */
    raw?: unknown;
    [key: string]: unknown;
}
type Input = Record<string, unknown>;
/** a field that the agent does not give is absent; paths are absolute, durations in milliseconds */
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
/** a hook can block a `before` event, and only observe an `after` event */
export declare const PHASE_OF_EVENT: Readonly<Record<HookEventType, HookPhase>>;
/** the tools that raise an event; one that is absent here is raised by any tool, or by none */
export declare const TOOLS_OF_EVENT: Readonly<Partial<Record<HookEventType, readonly string[]>>>;
export {};
