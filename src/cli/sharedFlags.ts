export const SHARED_FLAGS = {
  cwd: 'text',
  roles: 'list',
  brains: 'list',
  prune: 'switch',
  json: 'switch',
} as const;
