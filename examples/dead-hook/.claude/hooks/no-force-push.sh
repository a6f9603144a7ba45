#!/bin/sh
# Committed without its executable bit, so this guard never runs, and nothing says so.
if grep -q 'push.*--force'; then
  echo 'Do not force-push.' >&2
  exit 2
fi
