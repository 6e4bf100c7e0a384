/**
 * Homebrew keeps each version in a folder of its own, which an upgrade deletes, and points `opt/` at the current one.
 * Any other path comes back as it is. hooks/launch.sh has the same rule.
 */
export function lastingNodePath(path: string): string {
  return path.replace(/\/Cellar\/([^/]+)\/[^/]+\/bin\/node$/, '/opt/$1/bin/node');
}
