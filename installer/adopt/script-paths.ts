// A script finds other files relative to its real path. Once it is a link into the kit, they have to be in the kit too.

import { basename, dirname, extname, join, relative } from 'node:path';
import { escapeRegExp } from '../formats/regexp.ts';
import { SCRIPT } from '../kit/layout.ts';
import { ABOUT_THE_FOLDER } from '../kit/support-files.ts';
import { ancestry, childPath, isInside } from '../paths.ts';
import { sumOf } from '../sum-of.ts';
import type { FileCandidate, Scan } from './candidates.ts';
import { PACKAGES } from './content.ts';
import { isUsers, type LocalFile } from './machine.ts';

const CLIMBING_PATH = /(?<![\w.])(?:\.\.\/){1,8}[\w.@-][\w.@/-]{0,200}/g;
const FINDS_ITSELF =
  /__file__|__dirname|__dir__|import\.meta|BASH_SOURCE|(?:dirname|readlink|realpath)\b.{0,12}\$\{?0\b|\$\{0[%:]/;

function exists({ draft }: Scan, path: string): boolean {
  return draft.kindOf(path) !== 'absent';
}

function isScript(name: string, text: string): boolean {
  return SCRIPT.test(name) || text.startsWith('#!');
}

/** Whether a script names the file, as a path or as a module. */
function isMentioned(text: string, name: string): boolean {
  if (name === 'node_modules') return /\brequire\(|^import\b.* from /m.test(text);
  const stem = escapeRegExp(name.slice(0, name.length - extname(name).length));
  return new RegExp(`(?<![\\w.)\\]-])${stem}(?![\\w-])`).test(text);
}

/** The paths, relative to the item, that one of its files may use. */
function pathsUsedBy(
  { draft }: Scan,
  { owner, name: item }: LocalFile,
  real: string,
  name: string,
  text: string,
): string[] {
  const folder = dirname(childPath(real, name));
  const bases = name === '' ? [folder] : [folder, real];
  const climbing = (text.match(CLIMBING_PATH) ?? []).flatMap((path) =>
    bases.map((base) => join(base, path.replace(/\.+$/, ''))),
  );
  // A script that looks up its own path can build any path from it, up to the client's folder.
  const levels = FINDS_ITSELF.test(text) ? childPath(item, name).split('/').length : 1;
  const named = (isScript(name || item, text) ? ancestry(folder).slice(0, levels) : []).flatMap((above) =>
    draft.list(above).flatMap((one) => {
      const isClients = owner.client.isMachineState(one) && above !== folder;
      const isAside = ABOUT_THE_FOLDER.test(one) || /^\.(?:claude|codex|agents)$/.test(one);
      return !isClients && !isAside && isMentioned(text, one) ? childPath(above, one) : [];
    }),
  );
  return [...climbing, ...named].filter((path) => !isInside(path, real)).map((path) => relative(real, path));
}

/** What the candidate finds from its place on this machine, and would not find from its place in the drafted kit. */
export function missingDependencies(scan: Scan, { locals, destination, content }: FileCandidate): string[] {
  const { draft } = scan;
  const [local] = locals;
  const real = draft.resolve(local.source ?? local.path);
  const reached = [...content].flatMap(([name, entry]) =>
    entry.kind === 'file' ? pathsUsedBy(scan, local, real, name, entry.content.toString()) : [],
  );
  const packages = draft.list(real).filter((name) => PACKAGES.test(basename(name)));
  return [...new Set([...reached, ...packages])]
    .filter((path) => exists(scan, join(real, path)) && !exists(scan, join(destination, path)))
    .map((path) => join(real, path))
    .filter((path) => isUsers(local.owner, path));
}

const STEP_UP = /dirname|\.parent\b|(?<![\w.])\.\.(?![\w.])|parents\[(\d)\]/g;

/**
 * Whether a script builds a path from its own place that leaves its item, other than to something that the kit has too.
 * From the kit, it would read or write there instead of in the client's folder.
 */
export function climbsOut(
  scan: Scan,
  { locals: [{ owner, name: item }], destination, content }: FileCandidate,
): boolean {
  return [...content].some(([name, entry]) => {
    const text = entry.kind === 'file' ? entry.content.toString() : '';
    if (!isScript(name || item, text) || !FINDS_ITSELF.test(text)) return false;
    const folder = dirname(childPath(destination, name));
    const isInKit = (path: string): boolean =>
      exists(scan, join(folder, path)) && basename(path) !== owner.client.mainConfig;
    const lines = text.replace(CLIMBING_PATH, (path) => (isInKit(path) ? '' : path)).split('\n');
    const stepsIn = (line: string): number => sumOf([...line.matchAll(STEP_UP)], ([, more]) => 1 + Number(more ?? 0));
    // The first step leads to the file's own folder, and a line that goes on from a variable has taken it already.
    return lines.some(
      (line) =>
        stepsIn(line) + Number(!FINDS_ITSELF.test(line)) > name.split('/').length &&
        /\.\.|parent|dirname.*dirname/.test(line),
    );
  });
}
