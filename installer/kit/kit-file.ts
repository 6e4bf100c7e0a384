// kit.toml lists what Codex does not get, which a kit's layout cannot express.

import { parseConfig } from '../clients/layer.ts';
import type { Draft, DraftReader } from '../engine/draft.ts';
import { textsOf } from '../formats/config.ts';
import { toml } from '../formats/toml.ts';
import { childPath } from '../paths.ts';
import { KIT_GROUP } from './clone.ts';
import { inShapedFile } from './config-files.ts';
import { ShapeError } from './setting.ts';

export const KIT_FILE = 'kit.toml';

const KEY = 'claude_only';
const HEADING = '# Codex does not get these parts or items. Remove one from the list to share it.\n';

/** The parts and items in claude/ that Codex does not get. */
export function readClaudeOnly(draft: DraftReader, kit: string): string[] {
  const path = childPath(kit, KIT_FILE);
  const text = draft.readText(path);
  if (text === undefined) return [];
  return inShapedFile(path, text, () => {
    const { [KEY]: list = [], ...others } = parseConfig(toml, text);
    const [unknown] = Object.keys(others);
    if (unknown !== undefined) throw new ShapeError([unknown], `${KEY}, which is this file's only key`);
    if (!Array.isArray(list) || textsOf(list).length < list.length) throw new ShapeError([KEY], 'a list of strings');
    return textsOf(list);
  });
}

export function draftClaudeOnly(draft: Draft, path: string, list: readonly string[]): void {
  const text = draft.readText(path);
  // One name per line, so that git can merge two machines' changes.
  const fresh = `${HEADING}${KEY} = [\n${list.map((name) => `  ${JSON.stringify(name)},\n`).join('')}]\n`;
  const isOurs = text === undefined || (text.startsWith(HEADING) && !text.includes('#', 1));
  draft.writeText(path, isOurs ? fresh : toml.set(text, [KEY], [...list]), {
    group: KIT_GROUP,
    reason: 'what Codex does not get',
  });
}
