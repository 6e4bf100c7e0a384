#!/bin/sh
# SessionStart: tells the model the branch, the changed files, the last commits and the stack.
case $0 in */*) here=${0%/*} ;; *) here=. ;; esac
problem='its files are missing'
remedy="run 'dotrig install'"
for runtime in "${here%/*}/dotrig/runtime" "$here/../runtime" "$here/../dotrig/runtime" "$here/../../dist/runtime" \
  "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/dotrig/runtime" "${CODEX_HOME:-$HOME/.codex}/dotrig/runtime"; do
  [ -r "$runtime/launch.sh" ] || continue
  # shellcheck source=../../installer/hooks/launch.sh
  . "$runtime/launch.sh"
  launch "$runtime" inject-context
  break
done

echo "dotrig: inject-context cannot run: $problem. To repair it, $remedy." >&2
exit 1
