#!/bin/sh
# after each edit: exit 2 hands the complaint to the agent
git diff --check >&2 || exit 2
