// A source is measured before it is checked out or read.

import { NEVER_WALKED } from '../../disk/files.ts';
import { namesIn } from '../../disk/real.ts';
import { readStat } from '../../disk/stat.ts';
import { Refusal } from '../../errors.ts';
import { mebibytes, plural } from '../../formats/printable.ts';
import { redact } from '../../formats/secrets.ts';
import { childPath } from '../../paths.ts';

export interface Size {
  files: number;
  bytes: number;
}

const LIMIT: Size = { files: 20_000, bytes: 256 * 1024 * 1024 };

export function fits({ files, bytes }: Size): boolean {
  return files <= LIMIT.files && bytes <= LIMIT.bytes;
}

export function overLimit(address: string, { files }: Size): Refusal {
  const limit = files > LIMIT.files ? plural(LIMIT.files, 'file') : mebibytes(LIMIT.bytes);
  return new Refusal(
    `${redact(address)} is over the limit of ${limit} for a source`,
    'Choose one of its folders with --path. Nothing was changed.',
  );
}

/** Follows no link, and stops at the limit. */
export function refuseLargeFolder(root: string): void {
  const size: Size = { files: 0, bytes: 0 };
  const folders = [root];
  for (const folder of folders) {
    for (const name of namesIn(folder).filter((one) => !NEVER_WALKED.includes(one))) {
      const stat = readStat(childPath(folder, name));
      if (stat.kind === 'folder') folders.push(childPath(folder, name));
      else size.files++;
      if (stat.kind === 'file') size.bytes += stat.size ?? 0;
      if (!fits(size)) throw overLimit(root, size);
    }
  }
}
