const PLAN_FLAGS = `  --cwd <folder>       the project (default: the nearest folder with a package.json)
  --roles <names>      more roles: role, repo/role or ./file.role.json, by commas or spaces
  --brains <names>     only these agents (default: the "brains" setting, else those detected)
  --prune              also remove the hooks of roles that are not named
  --json               print JSON`;

export const COMMAND_HELP: Record<string, { summary: string; details: string }> = {
  check: {
    summary: 'compare the configs with the declarations, and write nothing',
    details: `${PLAN_FLAGS}
  --full               show every role's findings and the whole diff

exit codes: 0 in sync, 1 drift, 2 could not tell

examples:
  rhachet-hooks check
  rhachet-hooks check --roles mechanic,reviewer --brains claudecode
  rhachet-hooks check --cwd packages/app --json`,
  },
  sync: {
    summary: 'make the configs hold what the roles declare',
    details: `${PLAN_FLAGS}
  --full               show every role's findings

exit codes: 0 in sync or fixed, 2 could not tell, and wrote nothing

examples:
  rhachet-hooks sync
  rhachet-hooks sync --brains claudecode codex
  rhachet-hooks sync --roles mechanic --prune`,
  },
};
