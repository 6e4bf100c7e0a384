# Sourced by the launchers in claude/hooks. It runs on every tool call, so as a rule it starts one program: the hook.

is_program() {
  [ -f "$1" ] && [ -x "$1" ]
}

is_new_enough() {
  is_program "$1" || return
  case $("$1" --version </dev/null 2>/dev/null) in v[2-9][0-9].* | v[1-9][0-9][0-9].*) return 0 ;; esac
  return 1
}

# Sets $node to another Node than the one that it names.
find_node() {
  # Homebrew deletes a version's folder on an upgrade, and points opt/ at the new one.
  case $node in /*/Cellar/*/bin/node)
    formula=${node##*/Cellar/}
    node=${node%/Cellar/*}/opt/${formula%%/*}/bin/node
    is_new_enough "$node" && return
    ;;
  esac

  remaining=$PATH:
  while [ -n "$remaining" ]; do
    node=${remaining%%:*}/node
    remaining=${remaining#*:}
    # A relative entry would let a repository supply the program.
    case $node in /*/node) is_new_enough "$node" && return ;; esac
  done

  data=${XDG_DATA_HOME:-$HOME/.local/share}
  for node in \
    "${NVM_DIR:-$HOME/.nvm}"/versions/node/v[2-9][0-9].*/bin/node \
    "${FNM_DIR:-$data/fnm}"/node-versions/v[2-9][0-9].*/installation/bin/node \
    "$HOME/Library/Application Support/fnm"/node-versions/v[2-9][0-9].*/installation/bin/node \
    "${MISE_DATA_DIR:-$data/mise}"/installs/node/[2-9][0-9].*/bin/node \
    "${ASDF_DATA_DIR:-$HOME/.asdf}"/installs/nodejs/[2-9][0-9].*/bin/node \
    "${VOLTA_HOME:-$HOME/.volta}"/tools/image/node/[2-9][0-9].*/bin/node \
    "$HOME"/.nodenv/versions/[2-9][0-9].*/bin/node \
    "$HOME/.local/bin/node" "$HOME/.nix-profile/bin/node" /run/current-system/sw/bin/node \
    /opt/homebrew/bin/node /home/linuxbrew/.linuxbrew/bin/node /opt/local/bin/node \
    /opt/homebrew/opt/node@*/bin/node /usr/local/opt/node@*/bin/node /home/linuxbrew/.linuxbrew/opt/node@*/bin/node \
    /usr/local/bin/node /usr/bin/node /snap/bin/node; do
    is_new_enough "$node" && return
  done
  return 1
}

# Ends the process with the hook's answer, if there is one.
# shellcheck disable=SC2034 # The launcher reads $problem.
run_hook() {
  if [ -r "$1/$2.bytecode" ] && [ -s "$1/start.cjs" ]; then
    "$node" "$1/start.cjs" "$1/$2"
  else
    "$node" "$1/$2.cjs"
  fi
  status=$?
  case $status in 0 | 2) exit "$status" ;; esac
  problem="Node.js ended with status $status"
}

# launch RUNTIME NAME ends the process with the hook's answer. It returns, with $problem set, when there is none.
# shellcheck disable=SC2034 # The launcher reads $problem and $remedy.
launch() {
  problem='its script is missing'
  [ -s "$1/$2.cjs" ] || return
  # These are meant for the project's programs: one can load code into a hook, the other triples its start-up time.
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS

  # The Node that ran the installer comes first: it is no version manager's slow shim. Its version is asked only after
  # a failure. A Node that is too old or broken has read no input by then, so another can take over.
  node=
  if [ -r "$1/node-path" ]; then IFS= read -r node <"$1/node-path"; fi
  if is_program "$node"; then
    run_hook "$1" "$2"
    is_new_enough "$node" && return
  fi

  if find_node; then
    run_hook "$1" "$2"
  else
    problem='no working Node.js 20 or later was found'
    remedy='install Node.js 20 or later'
  fi
}
