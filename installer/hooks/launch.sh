# Sourced by the launchers in claude/hooks. It runs on every tool call, so it uses shell built-ins only.

is_program() {
  [ -f "$1" ] && [ -x "$1" ]
}

# Sets $node. The Node that ran the installer comes first: it is new enough, and no version manager's slow shim.
find_node() {
  node=
  if [ -r "$1/node-path" ]; then IFS= read -r node <"$1/node-path"; fi
  is_program "$node" && return

  remaining=$PATH:
  while [ -n "$remaining" ]; do
    node=${remaining%%:*}/node
    remaining=${remaining#*:}
    # A relative entry would let a repository supply the program.
    case $node in /*/node) is_program "$node" && return ;; esac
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
    /usr/local/bin/node /usr/bin/node /snap/bin/node; do
    is_program "$node" && return
  done
  return 1
}

# launch RUNTIME NAME ends the process with the hook's answer. It returns, with $problem set, when there is none.
# shellcheck disable=SC2034 # The launcher reads $problem.
launch() {
  if [ ! -s "$1/$2.cjs" ]; then
    problem='its script is missing'
  elif ! find_node "$1"; then
    problem='Node.js was not found'
  else
    # These are meant for the project's programs: one can load code into a hook, the other triples its start-up time.
    unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
    if [ -r "$1/$2.bytecode" ] && [ -s "$1/start.cjs" ]; then
      "$node" "$1/start.cjs" "$1/$2"
    else
      "$node" "$1/$2.cjs"
    fi
    status=$?
    case $status in 0 | 2) exit "$status" ;; esac
    problem="Node.js ended with status $status"
  fi
}
