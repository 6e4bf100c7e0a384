#!/bin/sh
# run.sh COMMAND...: runs a command with a disk and a /bin/sh that are near those of macOS. The command gets the disk's
# path in MACOS_DISK. Its mounts and processes are its own, so none outlives it.
set -eu

fail() {
  echo "macOS CANNOT BE IMITATED HERE, SO ITS TESTS HAVE NOT RUN: $1." >&2
  exit 1
}

if [ "${1:-}" != --inside ]; then
  [ "$(id -u)" = 0 ] || fail 'it takes root'
  [ -c /dev/fuse ] || fail 'there is no /dev/fuse'
  unshare --mount --pid --fork true || fail 'no namespace can be made'
  exec unshare --mount --pid --fork --kill-child --mount-proc sh "$0" --inside "$@"
fi
shift

scratch=$(mktemp -d)
trap 'umount --lazy --quiet "$scratch/disk" || true; rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
mkdir -p "$scratch/stored/Ready" "$scratch/disk"
cc -std=gnu2x -O2 -o "$scratch/serve" "$(dirname "$0")/case-blind-fs.c" -lfuse3 -lutf8proc ||
  fail 'it takes gcc, libfuse3-dev and libutf8proc-dev'
(cd "$scratch/stored" && exec ../serve "$scratch/disk") &
until [ -d "$scratch/disk/READY" ]; do
  kill -0 $! || fail 'the disk cannot be mounted'
  sleep 0.1
done

# macOS's sh is Bash 3.2 in POSIX mode. The sandbox asks this one to behave like that version.
mount --bind "$(command -v bash)" /bin/sh

MACOS_DISK=$scratch/disk "$@"
