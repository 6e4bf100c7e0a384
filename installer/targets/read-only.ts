import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import type { DraftReader } from '../engine/draft.ts';

/** Whether the file behind one of the user's links is not to be edited, as under Nix. The mode counts for root too. */
export function isReadOnly(draft: DraftReader, real: string): boolean {
  const lacksWriteBit = (path: string): boolean => {
    const stat = draft.stat(path);
    return 'mode' in stat && (stat.mode & 0o222) === 0;
  };
  try {
    accessSync(dirname(real), constants.W_OK);
    return lacksWriteBit(real) || lacksWriteBit(dirname(real));
  } catch {
    return true;
  }
}
