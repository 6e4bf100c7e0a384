#!/bin/sh
# PreToolUse: denies writes to secret files and destructive commands.
case $0 in */*) here=${0%/*} ;; *) here=. ;; esac
problem='its files are missing'
remedy="repair it with 'dotrig install' or 'dotrig doctor --fix', or to remove it with 'dotrig disable hooks/protect-paths'"
for runtime in "${here%/*}/dotrig/runtime" "$here/../runtime" "$here/../dotrig/runtime" "$here/../../dist/runtime" \
  "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/dotrig/runtime" "${CODEX_HOME:-$HOME/.codex}/dotrig/runtime"; do
  [ -r "$runtime/launch.sh" ] || continue
  # shellcheck source=../../installer/hooks/launch.sh
  . "$runtime/launch.sh"
  launch "$runtime" protect-paths
  break
done

# Both clients run the tool when a hook merely fails, so a guard that cannot run has to deny.
reason="dotrig's guard cannot run, so it blocks this call: $problem. Ask the user to $remedy."
printf '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"%s"}}\n' "$reason"
printf '%s\n' "$reason" >&2
exit 2
