// With `--copy`, AGENTS.md is a copy of CLAUDE.md. `.dotrig.toml` lists each copy, so that any checkout can tell a copy
// that has drifted from a file that never was a copy. `doctor` imports this module, so keep its imports few.
import { dirname, join } from 'node:path';
import { MAX_MEMORY_BYTES, MEMORY_NAMES } from '../clients/claude/memory.ts';
import { fileText } from '../disk/files.ts';
import { openView } from '../disk/view.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { withoutBom } from '../formats/bom.ts';
import type { ProjectConfig } from '../options/project.ts';
import { isInside } from '../paths.ts';
import { sha256 } from '../sha256.ts';

/** The first word in the record of a skill that holds copies instead of links. */
export const COPY_MARK = 'copy';

/** Whether an earlier run was given `--copy`. */
export function usesCopies({ copies, generated }: ProjectConfig): boolean {
  return copies.size > 0 || [...generated.values()].some((record) => record.startsWith(COPY_MARK));
}

/** A hash that ignores a byte order mark, line ends and white space at the end. */
export function fingerprint(text: string): string {
  const plain = withoutBom(text).replaceAll('\r\n', '\n').trimEnd();
  return sha256(plain).slice(0, 12);
}

export function copyDrift({ path: configPath, copies }: ProjectConfig): Finding[] {
  if (configPath === undefined) return [];
  const disk = openView();
  const read = (path: string): string | undefined => fileText(disk, path, MAX_MEMORY_BYTES);
  return [...copies].flatMap(([path, agreed]) => {
    if (!isInside(dirname(configPath), path)) return [];
    const copy = read(path);
    const original = MEMORY_NAMES.map((name) => read(join(dirname(path), name))).find((text) => text !== undefined);
    if (copy === undefined || original === undefined || fingerprint(copy) === fingerprint(original)) return [];
    const cause =
      fingerprint(copy) === agreed ? 'CLAUDE.md has changed and this copy has not' : 'This copy has changed';
    const message = `${cause}, so Codex and Claude Code get different instructions.`;
    return finding(
      'bootstrap-copy-drifted',
      { path },
      message,
      'Run `dotrig bootstrap` to make the two files equal again.',
    );
  });
}
