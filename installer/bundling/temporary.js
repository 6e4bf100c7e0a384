// Temporary folders that do not outlast a build, however it ends.
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** @param {string} folder */
export function remove(folder) {
  fs.rmSync(folder, { recursive: true, force: true });
}

/**
 * Removes `folder` and its parents up to `top`, as far as they are empty.
 * @param {string} folder
 * @param {string} top
 */
export function removeWhileEmpty(folder, top) {
  if (fs.readdirSync(folder).length > 0) return;
  fs.rmdirSync(folder);
  if (folder !== top) removeWhileEmpty(dirname(folder), top);
}

/** @param {number} pid */
function hasEnded(pid) {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH';
  }
}

/**
 * A process that is killed cannot clean up. So each folder has its process ID in its name, and the next build removes
 * the folders of processes that have ended.
 * @param {string} parent
 * @param {string} name
 */
export function makeTemporaryFolder(parent, name) {
  for (const entry of fs.readdirSync(parent)) {
    const [, prefix, pid] = /^(.+)\.(\d+)\.\w{6}$/.exec(entry) ?? [];
    if (prefix !== name || !hasEnded(Number(pid))) continue;
    const path = join(parent, entry);
    if (fs.lstatSync(path, { throwIfNoEntry: false })?.uid === process.getuid?.()) remove(path);
  }
  return fs.mkdtempSync(join(parent, `${name}.${process.pid}.`));
}

/**
 * Holds a signal back until `work` has stopped and cleaned up, and then ends the process with that signal.
 * @param {(interruption: AbortSignal) => Promise<void>} work
 */
export async function withSignalsDeferred(work) {
  const controller = new AbortController();
  /** @param {string} signal */
  const stop = (signal) => controller.abort(signal);
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    await work(controller.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason);
  }
}
