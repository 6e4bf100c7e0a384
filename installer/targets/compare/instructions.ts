// What the clients' instruction files have in common: they add up, and none may load twice.

import { CLAUDE } from '../../clients/claude/client.ts';
import { CODEX_MEMORY_NAMES } from '../../clients/codex/memory.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { fingerprint, readTree, textAt, textOfTree, treeOf } from '../../engine/tree.ts';
import { derivesFrom, holdsAllOf } from '../../formats/shared-lines.ts';
import { isBuiltin, isFromSource, isOwn } from '../../kit/origin.ts';
import { startPass, visitUserFiles } from '../../memory/pass.ts';
import { isLoaded, type Visit } from '../../memory/visit.ts';
import { childPath } from '../../paths.ts';
import { type ClientFolder, previousAt } from '../client-folder.ts';
import { type Decision, stateOnly } from '../decision.ts';
import { losesEdit } from '../linked-edits.ts';
import { pathOf } from '../record.ts';
import { linksToCopy } from '../stores.ts';
import { type Instructions, type Target, treeBehind } from '../wanted/target.ts';
import { moveEditToCopy, RELINKED } from './file.ts';
import type { KeyedEntry } from './retired.ts';

/** Where the instructions go, and what has to happen first. */
export interface Placement {
  decisions: Decision[];
  targets: Target[];
}

export const INSTRUCTIONS = 'instructions';
/** Where a kit's instructions go when CLAUDE.md is taken. */
export const INSTRUCTIONS_RULE = 'rules/dotrig.md';

/** Where the layers' instructions go for Claude Code, in the order in which they are taken. There is one extra, for a user who has a CLAUDE.md. */
function claudePlaces(layers: number): string[] {
  const numbered = Array.from({ length: Math.max(0, layers - 2) }, (_, index) => `rules/dotrig-kit-${index + 2}.md`);
  return [CLAUDE.instructionsFile, INSTRUCTIONS_RULE, 'rules/dotrig-kit.md', ...numbered];
}

export function isClaudePlace(key: string): boolean {
  return key === CLAUDE.instructionsFile || /^rules\/dotrig(?:-kit(?:-\d+)?)?\.md$/.test(key);
}

export function textOfInstructions(draft: DraftReader, { content }: Instructions): string {
  return textOfTree(treeBehind(draft, content));
}

/** Whether a client that reads `text` has the instructions already. The built-in ones may have been edited on the way. */
export function isCoveredBy(draft: DraftReader, text: string, instructions: Instructions): boolean {
  return (isBuiltin(instructions) ? derivesFrom : holdsAllOf)(text, textOfInstructions(draft, instructions));
}

/** Whether `path` is empty or dotrig's, rather than a file of the user's. */
export function isOurs(folder: ClientFolder, path: string, wanted: readonly Instructions[]): boolean {
  const { draft, strategy } = folder;
  if (draft.stat(path).kind === 'absent' || strategy.adopts.has(path)) return true;
  const previous = previousAt(folder, path);
  if (!previous) return linksToCopy(folder, path);
  if (folder.resets?.includes(INSTRUCTIONS) && strategy.replaces(path)) return true;
  if (fingerprint(readTree(draft, path)) === previous.fingerprint) return true;
  const text = draft.stat(path).kind === 'file' ? textAt(draft, path) : '';
  return wanted.some((instructions) => derivesFrom(text, textOfInstructions(draft, instructions)));
}

/** What Claude Code comes across in its own folder once the draft is applied, without the `hidden` paths. */
export function readByClaude({ context, draft }: ClientFolder, hidden: readonly string[] = []): Visit[] {
  const located = hidden.map(draft.locate);
  const disk = draft.view((path) => located.includes(path));
  const pass = startPass({ disk, home: context.home, admits: () => true, excludes: () => false });
  visitUserFiles(pass, context.claudeDir);
  return pass.visits;
}

/** The instruction files that become the user's on this run. They go first, since the kits' text is placed around them. */
export function instructionsReturningToUser(folder: ClientFolder, wanted: readonly Instructions[]): KeyedEntry[] {
  const { strategy, previous } = folder;
  return [...previous.entries].filter(([key, entry]) => {
    if (!strategy.upgrades || !(isClaudePlace(key) || CODEX_MEMORY_NAMES.some((name) => name === key))) return false;
    const path = pathOf(folder, key);
    return !strategy.adopts.has(path) && (entry.adopted ? !wanted.some(isOwn) : losesEdit(folder, path, entry));
  });
}

/**
 * Edits that replaced a link reach the copy before the next client is planned, so that it gets them too. The link comes
 * back at once, as its place may be about to go to another layer.
 */
export function moveInstructionEditsToCopy(folder: ClientFolder, { content }: Instructions): Decision[] {
  const decisions = [...folder.previous.entries].flatMap(([key, entry]) => {
    if (!isClaudePlace(key) || entry.adopted !== undefined || content.kind !== 'link') return [];
    const path = pathOf(folder, key);
    const isReplaced = folder.draft.stat(path).kind === 'file' && !folder.strategy.adopts.has(path);
    const writes = isReplaced ? moveEditToCopy(folder, path, content.to) : undefined;
    if (!writes) return [];
    const tree = treeOf(folder.draft.linkTo(path, content.to));
    if (fingerprint(tree) !== entry.fingerprint) return writes.length > 0 ? { writes } : [];
    return {
      ...stateOnly(INSTRUCTIONS, path, 'replaced'),
      writes: [...writes, { path, tree, label: { reason: RELINKED } }],
    };
  });
  return decisions.slice(0, 1);
}

/** An edited file stays where it is, so its layer keeps that place. Another layer given the place would not load. */
function aroundEditedFiles(
  folder: ClientFolder,
  places: readonly string[],
  layers: readonly Instructions[],
): Instructions[] {
  const { draft, strategy } = folder;
  const ordered = [...layers];
  for (const [index, path] of places.entries()) {
    const given = ordered[index];
    if (!given || draft.stat(path).kind !== 'file' || strategy.adopts.has(path)) continue;
    if (fingerprint(readTree(draft, path)) === previousAt(folder, path)?.fingerprint) continue;
    const isEditOf = (one: Instructions): boolean => derivesFrom(textAt(draft, path), textOfInstructions(draft, one));
    const edited = isEditOf(given) ? undefined : ordered.find(isEditOf);
    if (!edited) continue;
    ordered[ordered.indexOf(edited)] = given;
    ordered[index] = edited;
  }
  return ordered;
}

/** The user's CLAUDE.md stays. Instructions that cannot take that name are linked as rules. */
export function placeForClaude(folder: ClientFolder, wanted: readonly Instructions[]): Placement {
  if (wanted.length === 0) return { decisions: [], targets: [] };
  const { draft } = folder;
  const all = claudePlaces(wanted.length).map((name) => childPath(folder.path, name));
  const [main = '', last = ''] = [all[0], all.at(-1)];
  const places = all.filter((path) => isOurs(folder, path, wanted));
  const usersTexts = readByClaude(folder, places)
    .filter(isLoaded)
    .map(({ path }) => textAt(draft, path));
  const due = wanted.filter((instructions) => !usersTexts.some((text) => isCoveredBy(draft, text, instructions)));
  // An edit through the client lands in CLAUDE.md, so that goes to the strongest layer that is not somebody else's.
  const first = due.findLast((one) => !isFromSource(one)) ?? due.at(-1);
  const ordered = first && places[0] === main ? [first, ...due.filter((one) => one !== first)] : due;
  return {
    decisions: due.length < wanted.length ? [stateOnly(INSTRUCTIONS, main, 'installed')] : [],
    targets: aroundEditedFiles(folder, places, ordered).map((one, index) => ({
      ...one,
      item: INSTRUCTIONS,
      path: places[index] ?? last,
    })),
  };
}
