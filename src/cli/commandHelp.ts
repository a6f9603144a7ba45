const PLAN_FLAGS = `  --cwd <folder>       where to start looking for the project
  --roles <names>      more roles to bind: role, repo/role or ./file.role.json
  --brains <names>     only these agents (default: the "brains" setting, else those detected)
  --prune              also remove the hooks of roles that are not named
  --json               print JSON`;

/** The help and the reference list the commands by the task that they serve. */
export const COMMAND_GROUPS: Record<string, string[]> = {
  'check and review': ['check', 'diff', 'test', 'try', 'list', 'doctor', 'log', 'report'],
  'set up and share': ['init', 'add', 'update', 'import', 'sync', 'pre-commit', 'uninstall'],
  'guard, undo and audit': ['undo', 'allow', 'audit', 'after-message'],
  'for agents': ['run'],
};

export const COMMAND_HELP: Record<string, { summary: string; details: string }> = {
  check: {
    summary: 'find hooks that cannot run, do nothing or have drifted',
    details: `${PLAN_FLAGS}
  --full               show every finding and the whole diff
  --fix                repair run bits, line ends, relative paths and missing quotes

exit codes: 0 in sync, 1 drift or a broken hook, 2 could not tell

examples:
  rhachet-hooks check
  rhachet-hooks check --roles mechanic,reviewer --brains claudecode
  rhachet-hooks check --cwd packages/app --json`,
  },
  diff: {
    summary: 'show what will run that did not before: hooks, their code, and loosened settings',
    details: `  [base]           a commit, or \`branch...\` for where HEAD left it (default: where it left the default branch)
  --full           show every finding and the whole diff
  --markdown       print Markdown that fits a comment on GitHub
  --json           print JSON
  --cwd <folder>   where to start looking for the project

It compares the folder with the base, and runs none of the code that it shows.

exit codes: 0 compared, whether or not anything changed, 2 could not tell

examples:
  rhachet-hooks diff
  rhachet-hooks diff HEAD~1 --full
  rhachet-hooks diff origin/release... --markdown`,
  },
  sync: {
    summary: "write the hooks that the roles declare into each agent's config",
    details: `${PLAN_FLAGS}
  --full               show every finding and the whole diff

exit codes: 0 in sync or fixed, 2 could not tell, and wrote nothing

examples:
  rhachet-hooks sync
  rhachet-hooks sync --brains claudecode codex
  rhachet-hooks sync --roles mechanic --prune`,
  },
  'pre-commit': {
    summary: 'sync what is being committed, and stage the fix',
    details: `${PLAN_FLAGS.replace(/\n.*--json.*/, '')}
  --check              write nothing, and fail with the diff
  --full               show every finding and the whole diff

File arguments, as lint-staged passes them, are accepted and make no difference.

exit codes: 0 the commit may go on, 1 it is stopped, 2 could not tell

examples:
  rhachet-hooks pre-commit
  rhachet-hooks pre-commit --check
  rhachet-hooks pre-commit --cwd packages/app`,
  },
  init: {
    summary: 'record roles, bind their hooks, and set up the commit hook and the workflow',
    details: `  --roles <names>      record these roles in the settings; alone, it binds no hooks
  --hooks [agents]     bind the hooks to the detected agents, or record and bind these
  --autofix            write the workflows that fix drift and update copied roles, by pull request
  --no-workflow        write no workflow, now or at a later init
  --no-pre-commit      write no pre-commit line, now or at a later init
  --dry-run            say what would change, and write nothing
  --cwd <folder>       where to start looking for the project

With no flag, it shows what it finds and the command to run.

examples:
  rhachet-hooks init --roles mechanic --hooks
  rhachet-hooks init --autofix
  rhachet-hooks init --hooks claudecode opencode --dry-run`,
  },
  add: {
    summary: 'copy a role or a Claude Code plugin from git, and bind its hooks',
    details: `usage: rhachet-hooks add <source>

A source is github:<owner>/<repo>[/<folder>][#<ref>], or <git URL>[//<folder>][#<ref>].

  --as <name>          the copy's name in .rhachet-roles (default: that of the role or the plugin)
  --hooks <agents>     also record and bind these agents
  --autofix            write the workflows that update it and fix drift, by pull request
  --no-workflow        write no workflow, now or at a later init
  --no-pre-commit      write no pre-commit line, now or at a later init
  --dry-run            say what would change, and write nothing
  --full               show every finding and the whole diff
  --cwd <folder>       where to start looking for the project

It shows each hook's code, and runs none of it. For a marketplace, it lists the plugins.
In a project with no set-up, it also does what init does.

examples:
  rhachet-hooks add github:acme/roles/safety#v1.2.0
  rhachet-hooks add git@git.example.com:acme/roles.git//safety --as gate --hooks claudecode codex`,
  },
  update: {
    summary: 'move copied roles to newer versions, and show what changes',
    details: `usage: rhachet-hooks update [<name>…]

A branch moves to its head, and a version tag to the newest of its major. A commit stays.
It also upgrades a committed runtime that no package pins.

  --latest         move a version tag to the newest of any major
  --dry-run        say what would change, and write nothing
  --full           show every finding and the whole diff
  --cwd <folder>   where to start looking for the project

exit codes: 0 updated or current, 1 a copy was held back, as by an edit or a moved tag, 2 could not tell

examples:
  rhachet-hooks update
  rhachet-hooks update safety --latest --dry-run`,
  },
  import: {
    summary: 'move hand-written hooks into a role file, for every agent to run',
    details: `  --to <file>      the role file (default: team.role.json); one that exists is added to
  --from <agents>  take these agents' hooks (default: Claude Code's or, where it has none, the others')
  --dry-run        say what would change, and write nothing
  --cwd <folder>   where to start looking for the project
  --json           print JSON

It lists the hooks that a role cannot declare, and leaves those in place.

example:
  rhachet-hooks import && rhachet-hooks init --hooks claudecode codex`,
  },
  uninstall: {
    summary: 'remove what init, add and sync wrote',
    details: `  --dry-run        say what would change, and write nothing
  --cwd <folder>   where to start looking for the project

A role file's hooks stay in Claude Code's settings, as hand-written ones. Role files, edited copies and the audit trail stay.

example:
  rhachet-hooks uninstall && npm remove rhachet-hooks`,
  },
  list: {
    summary: 'show each hook, where it fires, and the trust step of each agent',
    details: `${PLAN_FLAGS}

examples:
  rhachet-hooks list
  rhachet-hooks list --brains claudecode,codex --json`,
  },
  doctor: {
    summary: 'tell whether the hooks can run on this machine, and what to do if not',
    details: `${PLAN_FLAGS}

It looks at programs, installs, personal settings, and each agent's version and trust. It runs no hook.

exit codes: 0 nothing surely stops a hook here, 1 something does, 2 could not tell

examples:
  rhachet-hooks doctor
  rhachet-hooks doctor --brains codex --json`,
  },
  try: {
    summary: 'fire one made-up event through the hooks, without the action itself',
    details: `events:
  shell <command>      read <path>      write <path> [content]      edit <path> [old] [new]
  delete <path>        tool <name> [json]      prompt <text>        boot   compact   precompact   stop

  --brain <name>       the agent to play (default: the first that is bound)
  --after              fire the event after the tool, not before it
  --expect <verdict>   blocked, asked or allowed: exit 1 on another, or if a hook fails
${PLAN_FLAGS}

The hooks really run. Without --expect, the exit code is 0 whatever their verdict.

examples:
  rhachet-hooks try shell 'git push -f'
  rhachet-hooks try write .env --brain codex --expect blocked
  rhachet-hooks try boot`,
  },
  test: {
    summary: 'play the cases of rhachet-hooks.test.json through the hooks, in each agent',
    details: `usage: rhachet-hooks test [<part of a name>…]

${PLAN_FLAGS}

It plays the project's cases, and each bound role's. The hooks really run, and the action does not.
A case is { "try": ["shell", "git push -f"], "expect": "blocked", "by": "*gate.sh", "says": "*force*" }.

exit codes: 0 all passed, 1 a case failed or the configs have drifted, 2 a bad case or none

examples:
  rhachet-hooks test
  rhachet-hooks test push --brains codex --json`,
  },
  allow: {
    summary: 'make an exception to a guard, for yourself',
    details: `usage: rhachet-hooks allow ['<call>' | --last] [--once | --remove]

A call is a command, 'Read <path>', 'Edit <path>' or the name of an MCP tool. With none, it lists what you allow.

  --last           allow the call that a guard stopped last
  --once           allow only the next such call
  --remove         take back the exception for this call, or with this id
  --json           print JSON
  --cwd <folder>   where to start looking for the project

examples:
  rhachet-hooks allow --last --once
  rhachet-hooks allow 'docker compose down -v'
  rhachet-hooks allow --remove 'docker compose down -v'`,
  },
  log: {
    summary: 'show which hooks the runtime ran here, with their verdicts and times',
    details: `  --brain <name>   only in this agent
  --limit <n|all>  how many of the latest runs: 40 by default
  --json           print JSON
  --cwd <folder>   where to start looking for the project

examples:
  rhachet-hooks log
  rhachet-hooks log --brain codex --limit all --json`,
  },
  undo: {
    summary: 'bring back unsaved files that are gone or changed',
    details: `usage: rhachet-hooks undo [<id> | --last] [<path>…]

The role guard saves what git cannot bring back, at each prompt and before a call that
destroys it. With no id, this lists the saved files that are gone or changed since.
With nothing installed, run it as: node .rhachet-hooks/run undo

  --last           restore the latest loss; with paths, the latest version that differs
  --force          also replace files that have changed since, after saving those too
  --json           print JSON
  --cwd <folder>   where to start looking for the project

exit codes: 0 restored, 1 a newer file was kept, 2 nothing to restore

examples:
  rhachet-hooks undo
  rhachet-hooks undo --last
  rhachet-hooks undo k3x9q2 notes/plan.md`,
  },
  'after-message': {
    summary: 'add a step, and the follow-ups that it leaves, to the audit trail',
    details: `usage: rhachet-hooks after-message ['<json>'] [--cwd <folder>] [--json]

The step is one JSON object, as the argument or on stdin. Every field is optional:
  runType      TRIAGE, PLAN, RESOLVE, REVIEW or AUTOPILOT (the default)
  agentRole    FOREMAN (the default), TRIAGE, PLANNER, CODER, VALIDATOR or REVIEWER
  stepStatus   completed (the default), failed, partial, deferred, skipped, interrupted, pending or running
  metadata     any object; phase, followUps (titles) and finishedFollowUps (ids or titles) have a meaning
  runId, stepId, timestamp, durationMs, inputSummary, outputSummary

With auditing off, it records nothing and exits 0.

examples:
  rhachet-hooks after-message '{"runType":"RESOLVE","agentRole":"CODER","outputSummary":"Dates parse."}'
  rhachet-hooks after-message '{"metadata":{"followUps":["parse time zones"]}}'
  rhachet-hooks after-message < step.json`,
  },
  audit: {
    summary: 'show what agents did in this repository',
    details: `  --since <when>   an age (30m, 2h, 7d) or a date (2026-03-01, 2026-03-01T09:30)
  --run <id>       one run or session; the start of its id is enough
  --blocked        only turns in which something was blocked
  --limit <n|all>  how many of the latest records: 20 by default, all under a filter
  --follow-ups     list the open follow-ups instead
  --json           print JSON
  --cwd <folder>   where to start looking for the project

To start recording, set "audit": true in the settings (rhachet-hooks.json or package.json), and run sync.

examples:
  rhachet-hooks audit
  rhachet-hooks audit --since 1d --blocked
  rhachet-hooks audit --run 7c1e --json`,
  },
  report: {
    summary: "make one table of many repositories' JSON reports",
    details: `usage: rhachet-hooks report <files or folders…> [--json] [--cwd <folder>]

It reads what the Action or \`check --json\` wrote, and prints Markdown. A missing report gets a row too.

exit codes: 0 all in sync, 1 drift or a broken hook, else 2 if one could not be checked

examples:
  rhachet-hooks report reports/
  rhachet-hooks report api.json web.json --json`,
  },
  run: {
    summary: 'run the hooks of one native event; agents call this',
    details: `usage: rhachet-hooks run <agent> <native event>, with the agent's payload on stdin

It answers in that agent's own protocol. To debug a hook, use \`try\`.

example:
  rhachet-hooks run codex PreToolUse < payload.json`,
  },
};
