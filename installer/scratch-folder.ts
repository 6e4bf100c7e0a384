import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export type MakeFolder = () => string;

/** Gives `work` a way to make private temporary folders, all of which are removed when it ends. */
export async function withScratch<Result>(work: (makeFolder: MakeFolder) => Promise<Result>): Promise<Result> {
  const made: string[] = [];
  try {
    return await work(() => {
      const folder = realpathSync(mkdtempSync(join(tmpdir(), 'dotrig-')));
      made.push(folder);
      return folder;
    });
  } finally {
    for (const folder of made) rmSync(folder, { recursive: true, force: true });
  }
}
