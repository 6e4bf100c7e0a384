// Codex normally gets what is in a kit's claude/. `adopt` must not change what Codex loads, so it lists the items that
// only Claude Code had in kit.toml.

import { join } from 'node:path';
import { type Finding, finding } from '../findings/finding.ts';
import { sameValue } from '../formats/config.ts';
import { firstOf } from '../formats/printable.ts';
import { itemOfSetting } from '../kit/config-files.ts';
import { itemIds } from '../kit/kit.ts';
import { draftClaudeOnly, KIT_FILE, readClaudeOnly } from '../kit/kit-file.ts';
import { isConvertedServer } from '../kit/kit-settings.ts';
import { PRIMARY_CLIENT } from '../kit/layout.ts';
import { isOwn } from '../kit/origin.ts';
import { isServer } from '../kit/setting.ts';
import { covers } from '../parts.ts';
import { previousAt } from '../targets/client-folder.ts';
import { findRecord } from '../targets/record.ts';
import { checkedKitPath, type FileCandidate, type Scan, type SettingCandidate } from './candidates.ts';

const MOST_NAMED = 30;
const CARRIED_OVER = ['instructions', 'agents', 'commands', 'skills', 'mcp'];

/** The items that this run brings from Claude Code alone. */
function claudeOnlyItems(scan: Scan, files: readonly FileCandidate[], settings: readonly SettingCandidate[]): string[] {
  const { context, draft, known, inPlace, ownConfigs, isInUse } = scan;
  const locals = [...files.flatMap((file) => file.locals), ...(isInUse ? [] : inPlace)];
  const inCodex = new Set(Object.values(findRecord(context, draft, 'codex')?.entries ?? {}).map(({ item }) => item));
  const placedServers = (isInUse ? [] : ownConfigs)
    .filter(({ owner }) => owner.client.id === PRIMARY_CLIENT)
    .flatMap(({ file, settings: own }) => own.filter(isServer).map((server) => itemOfSetting(file, server)));
  const found = [
    // An edit of what dotrig gave both clients has reached Codex already.
    ...locals.map(({ id, owner, path }) => ({
      id,
      client: previousAt(owner, path) && inCodex.has(id) ? 'codex' : owner.client.id,
    })),
    ...placedServers.map((id) => ({ id, client: PRIMARY_CLIENT })),
    ...settings.flatMap(({ id, client, value }) => (value ? { id, client } : [])),
  ];
  const inKit = [...known.items, ...known.settings.filter((one) => !isConvertedServer(one))].filter(isOwn);
  const placed = new Set(isInUse ? [] : [...inPlace.map(({ id }) => id), ...placedServers]);
  const settled = new Set([
    ...found.flatMap(({ id, client }) => (client === PRIMARY_CLIENT ? [] : id)),
    // The kit has these already, so whether Codex gets them was decided earlier.
    ...inKit.flatMap((one) => {
      const id = 'id' in one ? one.id : one.item;
      return one.client !== PRIMARY_CLIENT || !placed.has(id) ? id : [];
    }),
  ]);
  return [...new Set(found.map(({ id }) => id))].filter(
    (id) => !settled.has(id) && CARRIED_OVER.some((part) => covers(part, id)),
  );
}

/** `shares` is given for `--share`, and tells which items Codex is to get, including those adopted earlier. */
export function draftSharing(
  scan: Scan,
  files: readonly FileCandidate[],
  settings: readonly SettingCandidate[],
  shares?: (id: string) => boolean,
): Finding[] {
  const { draft, root, known } = scan;
  const listed = readClaudeOnly(draft, root);
  // To share one item of a part that is listed whole, the others have to be listed.
  const own = [...new Set(itemIds({ items: known.items.filter(isOwn), settings: known.settings.filter(isOwn) }))];
  const earlier = listed.flatMap((name) => {
    const below = own.filter((id) => covers(name, id));
    return shares && below.some(shares) ? below : name;
  });
  const alone = claudeOnlyItems(scan, files, settings).filter((id) => !earlier.some((name) => covers(name, id)));
  const named = shares ? [...earlier.filter(shares), ...alone] : alone;
  if (named.length === 0) return [];
  const path = checkedKitPath(scan, join(root, KIT_FILE));
  const list = shares ? earlier.filter((id) => !shares(id)) : [...earlier, ...alone].sort();
  if (!sameValue(list, listed)) draftClaudeOnly(draft, path, list);
  const [lead, fix] = shares
    ? [
        'Codex gets these too, which only Claude Code had',
        `To keep one from Codex, list it under claude_only in ${KIT_FILE}.`,
      ]
    : [
        'Only Claude Code had these, so the kit does not give them to Codex',
        'To give them to Codex too, run `dotrig adopt --share`. Add --only to share just some.',
      ];
  return [finding('adopt-clients', { path }, `${lead}: ${firstOf(named, shares ? named.length : MOST_NAMED)}.`, fix)];
}
