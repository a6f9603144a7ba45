import { authorOfBuiltinRole } from '../domain/author';
import type { DeclaredHandler, DeclaredRole } from '../domain/DeclaredRole';
import type { Settings } from '../domain/Settings';

// This is data, so that planning loads no guard. A test compares it with the handlers in src/builtins.
const HANDLERS: Record<string, DeclaredHandler[]> = {
  guard: [
    { handler: 'block-dangerous-commands', events: ['shell:before', 'mcp:before'] },
    { handler: 'scan-secrets', events: ['file:write', 'file:edit', 'shell:before', 'mcp:before'] },
    {
      handler: 'protect-sensitive-files',
      events: ['file:read', 'file:write', 'file:edit', 'file:delete', 'shell:before', 'mcp:before'],
    },
    {
      handler: 'protect-guards',
      events: ['file:write', 'file:edit', 'file:delete', 'shell:before', 'mcp:before'],
    },
    { handler: 'rescue-unsaved-work', events: ['shell:before', 'file:write', 'file:delete', 'mcp:before'] },
    {
      handler: 'checkpoint-unsaved-work',
      events: ['prompt:submit', 'shell:before', 'file:write', 'file:edit', 'file:delete', 'mcp:before'],
    },
  ],
  // Its hook follows from Claude Code's settings: see project/denyRules.ts.
  permissions: [],
  auditor: [
    { handler: 'auditor-turn-start', events: ['session:start', 'prompt:submit'] },
    { handler: 'auditor-tool', events: ['tool:after', 'shell:after'] },
    { handler: 'auditor-turn-end', events: ['prompt:response', 'session:end'] },
  ],
};

export const isBuiltinRoleName = (name: string): boolean =>
  Object.hasOwn(HANDLERS, name.replace(/^rhachet-hooks\//, ''));

export const isAuditHandler = ({ handler }: DeclaredHandler): boolean => handler.startsWith('audit');

export const listBuiltinRoles = (settings: Settings): DeclaredRole[] =>
  Object.entries(HANDLERS).map(([slug, handlers]) => ({
    author: authorOfBuiltinRole(slug),
    slug,
    source: { kind: 'builtin' },
    hooks: settings.audit === false ? handlers.filter((handler) => !isAuditHandler(handler)) : handlers,
    warnings: [],
    loadedFrom: [],
  }));
