import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

const NEVER_FROM_PATH = [
  'claude',
  'codex',
  'dotrig',
  'notify-send',
  'osascript',
  'terminal-notifier',
  'powershell.exe',
];

/** A PATH of one folder: the machine's programs, less the clients and anything that reaches the desktop. */
export function linkTools(folder) {
  mkdirSync(folder);
  symlinkSync(process.execPath, join(folder, 'node'));
  const taken = new Set(['node', ...NEVER_FROM_PATH]);
  // System folders come first: a version manager's shims do not work in an empty environment.
  for (const source of ['/usr/bin', '/bin', ...process.env.PATH.split(delimiter)]) {
    if (!isAbsolute(source) || source.includes('node_modules') || !existsSync(source)) continue;
    for (const name of readdirSync(source).filter((entry) => !taken.has(entry))) {
      taken.add(name);
      symlinkSync(join(source, name), join(folder, name));
    }
  }
}
