name: rhachet-hooks
description: Keeps AI coding agents' hook configs equal to what their roles declare. Fails on drift, or fixes it in a pull request.
author: ehmpathy
branding:
  icon: anchor
  color: green

inputs:
  mode:
    description: "`check` fails on drift. `fix` opens a pull request, or pushes a commit onto the one that started the run."
    default: check
  roles:
    description: Roles to bind besides those that the project names, split by commas, spaces or line breaks.
  brains:
    description: The agents to look at, in place of the `brains` setting or detection.
  prune:
    description: Remove the hooks of roles that are not named.
    default: "false"
  working-directory:
    description: The project's folder, from the workspace.
    default: .
  comment:
    description: Keep one comment with the report on the pull request that started the run.
    default: "false"
  token:
    description: Pushes and calls the API. Only `fix` and `comment` use it.
    default: ${{ github.token }}
  repository:
    description: The `owner/name` of the repository that is checked out.
    default: ${{ github.repository }}
  base:
    description: The branch that the autofix pull request targets. By default, the one that is checked out.
  branch:
    description: The autofix branch. By default `rhachet-hooks/sync/<base>`, with a suffix for a project in a subfolder.
  title:
    description: The title of the autofix pull request.
    default: "chore: sync agent hooks with their roles"
  commit-message:
    description: The message of the commit.
    default: "chore: sync agent hooks with their roles"
  labels:
    description: Labels for the autofix pull request, split by commas or line breaks.
  report-file:
    description: Where to write the JSON report, from the workspace. It is also written where the hooks could not be checked.

outputs:
  drift:
    description: "`true` if the commit has drifted, whether or not this run fixed it, else `false`."
  broken:
    description: "`true` if a hook cannot run, which fails the step in either mode, else `false`."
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
