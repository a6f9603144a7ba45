name: rhachet-hooks
description: Keeps AI coding agents' hook configs equal to what their roles declare. Fails on drift, or fixes it in a pull request.
author: ehmpathy
branding:
  icon: anchor
  color: green

inputs:
  mode:
    description: "`check` fails on drift. `fix` opens a pull request, or pushes a commit onto the one that started the run. `update` keeps a pull request with the newest versions of copied roles."
    default: check
  roles:
    description: Roles to bind besides those that the project names, split by commas, spaces or line breaks.
  brains:
    description: The agents to look at, in place of the `brains` setting or detection.
  prune:
    description: Remove the hooks of roles that are not named.
    default: "false"
  strict:
    description: Fail on a hook that no role declares, whatever the repository's own settings say.
    default: "false"
  working-directory:
    description: The project's folder, from the workspace.
    default: .
  comment:
    description: Keep one comment with the report on the pull request that started the run.
    default: "false"
  test:
    description: Also play the cases of `rhachet-hooks.test.json`. This really runs the hooks, without the token in their environment.
    default: "false"
  token:
    description: Fetches the base of a pull request, and in `fix`, `update` and `comment` also writes.
    default: ${{ github.token }}
  repository:
    description: The `owner/name` of the repository that is checked out.
    default: ${{ github.repository }}
  base:
    description: The branch that the autofix pull request targets. By default, the one that is checked out.
  branch:
    description: The Action's own branch. By default `rhachet-hooks/sync/<base>` or `rhachet-hooks/update/<base>`, with a suffix for a project in a subfolder.
  title:
    description: "The title of the Action's pull request. By default `chore: sync agent hooks with their roles`, or `chore: update agent hooks`."
  commit-message:
    description: The message of the commit. It has the same default as the title.
  labels:
    description: Labels for the autofix pull request, split by commas or line breaks.
  report-file:
    description: Where to write the JSON report, from the workspace. It is also written where the hooks could not be checked.

outputs:
  drift:
    description: "`true` if the commit has drifted, whether or not this run fixed it, else `false`."
  broken:
    description: "`true` if a hook cannot run, which fails the step in either mode, else `false`."
  hooks-changed:
    description: "`true` if the pull request, the merge queue or the Action's own pull request changes what runs, or if that could not be compared. Else `false`."
  changed-files:
    description: The files that the fix changes, from the root of the repository, as a JSON list.
  operation:
    description: "What was done: `created`, `updated` or `closed` (the autofix pull request), `pushed` (onto a pull request), or `none`."
  pull-request-number:
    description: The number of the pull request that holds the fix, or that was closed.
  pull-request-url:
    description: The address of that pull request.
  commit-sha:
    description: The commit that holds the fix.

runs:
  using: node24
  main: dist/action.js
