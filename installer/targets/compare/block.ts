// The kit's text as a marked block in a file of the user's.

import { basename, join } from 'node:path';
import type { DraftReader } from '../../engine/draft.ts';
import { fingerprint, readTree } from '../../engine/tree.ts';
import { finding } from '../../findings/finding.ts';
import { BYTES, blockFingerprint, blockFor, findBlock, separatorAfter, withoutBlock } from '../block.ts';
import { type ClientFolder, comesBack, previousAt } from '../client-folder.ts';
import { type Decision, stateOnly, type Write } from '../decision.ts';
import type { ManagedBlock } from '../record.ts';
import type { Instructions } from '../wanted/target.ts';
import { INSTRUCTIONS, isCoveredBy, textOfInstructions } from './instructions.ts';

export function bytesAt(draft: DraftReader, path: string): string {
  return draft.content(path)?.toString(BYTES) ?? '';
}

function rewrite(draft: DraftReader, path: string, text: string, reason: string): Write[] {
  const real = draft.resolve(path);
  const entry = draft.entry(real);
  if (entry.kind !== 'file') return [];
  return [
    {
      path: real,
      entry: { ...entry, content: Buffer.from(text, BYTES) },
      label: { reason, ...(draft.stat(path).kind === 'link' && { link: path }) },
    },
  ];
}

export function joinInstructions(draft: DraftReader, layers: readonly Instructions[]): string {
  return layers.map((instructions) => textOfInstructions(draft, instructions).trim()).join('\n\n');
}

/** The instructions that the text of `host` does not hold yet. */
export function missingFrom(draft: DraftReader, host: string, wanted: readonly Instructions[]): Instructions[] {
  const text = Buffer.from(host, BYTES).toString();
  // If the client's folder is a link into the kit, the kit's file is the host itself, and holds dotrig's block.
  const isHost = (one: Instructions): boolean =>
    withoutBlock(textOfInstructions(draft, one), { separator: '' }).trim() === text.trim();
  return wanted.filter((instructions) => !isCoveredBy(draft, text, instructions) && !isHost(instructions));
}

function editedBlock(path: string): Decision {
  const message = "You edited dotrig's block, so it stays as it is.";
  const fix = 'Move your text out of the block, then delete the block.';
  return stateOnly(INSTRUCTIONS, path, 'edited', finding('install-edited', { path }, message, fix));
}

/** Takes the block out of the file that it was put into. A generated file goes as a whole instead. */
export function retireBlock(folder: ClientFolder): Decision[] {
  const { draft, previous } = folder;
  if (!previous.block) return [];
  const path = join(folder.path, previous.block.file);
  const text = bytesAt(draft, path);
  const block = findBlock(text);
  const isGenerated = previousAt(folder, path)?.fingerprint === fingerprint(readTree(draft, path));
  if (block === undefined || isGenerated) return [];
  if (blockFingerprint(block) !== previous.block.fingerprint) return [editedBlock(path)];
  const writes = rewrite(
    draft,
    path,
    withoutBlock(text, previous.block),
    "removes the block with the kit's instructions",
  );
  return [{ ...stateOnly(INSTRUCTIONS, path, 'retired'), writes }];
}

/** The bytes at `path` after the writes of `retireBlock`. */
export function bytesAfter(draft: DraftReader, retired: readonly Decision[], path: string): string {
  const write = retired.flatMap(({ writes = [] }) => writes).find((one) => one.path === draft.resolve(path));
  return write && 'entry' in write && write.entry.kind === 'file'
    ? write.entry.content.toString(BYTES)
    : bytesAt(draft, path);
}

function compareBlockText(folder: ClientFolder, path: string, due: Instructions[], previous?: ManagedBlock): Decision {
  const { draft, strategy } = folder;
  const text = bytesAt(draft, path);
  const actual = findBlock(text);
  const wanted = blockFor(text, joinInstructions(draft, due));
  const block = { file: basename(path), fingerprint: blockFingerprint(wanted), separator: previous?.separator ?? '' };
  const found = actual === undefined ? undefined : blockFingerprint(actual);
  if (found === block.fingerprint) return { ...stateOnly(INSTRUCTIONS, path, 'installed'), block };
  if (actual !== undefined && found === previous?.fingerprint) {
    const updated = text.replace(actual, () => wanted);
    const writes = rewrite(draft, path, updated, "updates the block with the kit's instructions");
    return { ...stateOnly(INSTRUCTIONS, path, 'stale'), block, writes };
  }
  if (actual !== undefined) return { ...editedBlock(path), block: previous };
  if (!previous || strategy.restores || comesBack(folder, INSTRUCTIONS)) {
    const separator = separatorAfter(text);
    const reason = "your text stays; the kit's text follows in a marked block";
    const writes = rewrite(draft, path, text + separator + wanted, reason);
    return { ...stateOnly(INSTRUCTIONS, path, previous ? 'missing' : 'new'), block: { ...block, separator }, writes };
  }
  const fix = '`dotrig enable instructions` brings it back.';
  const notice = finding('install-edited', { path }, "You removed dotrig's block, and it stays out.", fix);
  return { ...stateOnly(INSTRUCTIONS, path, 'missing', notice), block: previous };
}

export function compareBlock(folder: ClientFolder, path: string, wanted: readonly Instructions[]): Decision[] {
  const { draft, previous } = folder;
  const due = missingFrom(draft, withoutBlock(bytesAt(draft, path), { separator: '' }), wanted);
  if (due.length === 0) return [...retireBlock(folder), stateOnly(INSTRUCTIONS, path, 'installed')];
  if (previous.block?.file === basename(path)) return [compareBlockText(folder, path, due, previous.block)];
  return [...retireBlock(folder), compareBlockText(folder, path, due)];
}
