export class HookTimeoutError extends Error {
  override readonly name = 'HookTimeoutError';
  readonly hookId: string;
  readonly timeoutMs: number;

  constructor(hookId: string, timeoutMs: number) {
    super(`timed out after ${timeoutMs} ms`);
    this.hookId = hookId;
    this.timeoutMs = timeoutMs;
  }
}
