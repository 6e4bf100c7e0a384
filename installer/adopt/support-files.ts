// A support file may be anything. One that looks like a program's data is adopted only if the user names it.

import { statOf } from '../disk/real.ts';
import { isExecutable } from '../engine/entry.ts';
import { mebibytes } from '../formats/printable.ts';
import { groupBy } from '../group-by.ts';
import { SCRIPT } from '../kit/layout.ts';
import { contractHome } from '../paths.ts';
import { sumOf } from '../sum-of.ts';
import { leaveBehind, type Scan } from './candidates.ts';
import { considerFile } from './files.ts';
import { isInPlace, type LocalFile, type MachineView } from './machine.ts';

const MOST_FILES_UNASKED = 200;
const MOST_BYTES_UNASKED = 2 * 1024 * 1024;
/** What some program has written as it ran. */
const DATA = /\.(?:log|jsonl|db|sqlite3?|pid|tmp|cache)(?:-\w+|\.\d+)?$/;
const DATA_FOLDER =
  /^files\/(?:.*[-_./])?(?:logs?|cache|state|tmp|temp|sessions?|history|transcripts|backups?|memory|channels|stats|counters?)(?:[-_.][^/]*)?$/i;

export function whyLooksLikeData(
  { context, draft }: MachineView,
  locals: readonly [LocalFile, ...LocalFile[]],
): string | undefined {
  const [{ id, path, top = path }] = locals;
  const isLinkedFolder = draft.stat(top).kind === 'link' && top !== path;
  if (isLinkedFolder && !/claude|codex|agents|dotfiles/i.test(contractHome(context.realHome, draft.resolve(top))))
    return 'it is a link to a folder elsewhere';
  const sizeOf = (local: LocalFile): number => statOf(draft.resolve(local.path))?.size ?? 0;
  if (locals.length > MOST_FILES_UNASKED) return `it has more than ${MOST_FILES_UNASKED} files`;
  if (sumOf(locals, sizeOf) > MOST_BYTES_UNASKED) return `it is over ${mebibytes(MOST_BYTES_UNASKED)}`;
  const isCode = locals.some((local) => SCRIPT.test(local.path) || isExecutable(draft.stat(draft.resolve(local.path))));
  return !isCode && (DATA_FOLDER.test(id) || (locals.length === 1 && DATA.test(path)))
    ? "it looks like a program's data"
    : undefined;
}

/** Call this last, as an import or a setting may have claimed a support file for its own item. */
export function considerSupportFiles(scan: Scan, supportFiles: readonly LocalFile[]): void {
  for (const [id, locals] of groupBy(
    supportFiles.filter(({ path }) => !scan.fileAt.has(path)),
    (local) => local.id,
  )) {
    const isKnown = scan.isNamed(id) || locals.some((local) => isInPlace(scan, local));
    const why = isKnown ? undefined : whyLooksLikeData(scan, locals);
    const fix = `If it belongs in the kit, adopt it with --only ${id}.`;
    const [{ path, top = path }] = locals;
    if (why !== undefined) {
      leaveBehind(scan, id, top, why, fix);
      continue;
    }
    for (const local of locals) {
      if (isKnown || !DATA.test(local.path)) considerFile(scan, local);
      else leaveBehind(scan, id, local.path, "it looks like a program's data", fix);
    }
  }
}
