// What the two clients' instruction planners share. Instruction files add up, and none may load twice.

import { dirname, join, resolve } from 'node:path';
import { MAX_IMPORT_HOPS } from '../clients/claude/memory.ts';
import { INSTRUCTIONS_FILE } from '../clients/files.ts';
import { fingerprint, readTree, textOfTree } from '../engine/tree.ts';
import { findImports } from '../formats/imports.ts';
import { derivesFrom, holdsAllOf } from '../formats/passages.ts';
import type { Item } from '../kit/items.ts';
import { listShelf, STORE } from '../kit/layout.ts';
import { textAt } from '../kit/names.ts';
import { childPath, expandHome } from '../paths.ts';
import { contentOf, type Origin, place } from './place.ts';
import { isEditedCopy, leadsToLeavingEdit, release } from './release.ts';
import { rescueEdit } from './rescue.ts';
import { keyOf, noteState, pathOf, type Run, type Site } from './site.ts';
import { claudeCopyOf, originOf } from './store.ts';

export interface Source {
  origin: Origin;
  builtin: boolean;
}

/** Where the kits' instructions go for Claude Code, in the order in which they are taken. */
export const CLAUDE_PLACES = [INSTRUCTIONS_FILE.claude, 'rules/dotrig.md', 'rules/dotrig-kit.md'];

/** Codex reads the first of these that is not empty. */
export const CODEX_PLACES = ['AGENTS.override.md', INSTRUCTIONS_FILE.codex] as const;

/** The kits' instruction files for a client, built-in first. Stocks the store on the way. */
export function sourcesOf(site: Site): Source[] {
  const { draft } = site;
  const files = site.kit.items.filter(({ part }) => part === 'instructions');
  const originFor = (item: Item): Origin => {
    const keepsOwnCopy =
      site.client === 'claude' || isEditedCopy(site, draft.resolve(join(site.folder, STORE, item.name)));
    const shared = keepsOwnCopy || site.choices?.copy ? undefined : claudeCopyOf(site, item);
    return shared === undefined ? originOf(site, item) : { kind: 'link', to: shared };
  };
  return [true, false].flatMap((builtin) => {
    const layer = files.filter((item) => item.builtin === builtin);
    const item = layer.find(({ client }) => client === site.client) ?? layer.find(({ client }) => client === 'claude');
    return item ? { origin: originFor(item), builtin } : [];
  });
}

export function textOf(site: Site, { origin }: Source): string {
  return textOfTree(contentOf(site, origin));
}

/** Whether a client that reads `text` has the source already. The built-in text may have been edited on the way. */
export function isCoveredBy(site: Site, text: string, source: Source): boolean {
  return (source.builtin ? derivesFrom : holdsAllOf)(text, textOf(site, source));
}

/** Only dotrig links straight to its copies, so such a link is from an install whose record was lost. */
export function linksToCopy({ draft, copies }: Site, path: string): boolean {
  const outline = draft.outline(path);
  return outline.kind === 'link' && copies.has(draft.locate(resolve(draft.resolve(dirname(path)), outline.target)));
}

/** Whether `path` is empty or dotrig's, rather than a file of the user's. */
export function isOurs(site: Site, path: string, sources: readonly Source[]): boolean {
  const { draft } = site;
  if (draft.outline(path).kind === 'absent' || site.policy.adopts.has(path)) return true;
  const held = site.held.entries.get(keyOf(site, path));
  if (!held) return linksToCopy(site, path);
  if (fingerprint(readTree(draft, path)) === held.fingerprint) return true;
  const text = draft.outline(path).kind === 'file' ? textAt(draft, path) : '';
  return sources.some((source) => derivesFrom(text, textOf(site, source)));
}

/** The real paths of what Claude Code loads from its folder once the draft is applied, leaving out `except`. */
export function readByClaude({ context, draft }: Run, except: readonly string[] = []): Set<string> {
  const rules = join(context.claudeDir, 'rules');
  const ruleFiles = listShelf(draft, rules, { part: 'rules', folder: 'rules', ending: '.md' }).map((name) =>
    childPath(rules, name),
  );
  let paths = [childPath(context.claudeDir, INSTRUCTIONS_FILE.claude), ...ruleFiles].filter(
    (path) => !except.includes(path),
  );
  const read = new Set<string>();
  for (let hop = 0; hop <= MAX_IMPORT_HOPS; hop++) {
    const files = [...new Set(paths.map((path) => draft.resolve(path)))].filter((real) => !read.has(real));
    for (const real of files) read.add(real);
    paths = files.flatMap((real) =>
      findImports(textAt(draft, real)).map(({ path }) => resolve(dirname(real), expandHome(context.home, path))),
    );
  }
  return read;
}

/** An instruction file that becomes the user's on this run does so first, since the kits' text goes around it. */
export function handBackInstructions(site: Site, sources: readonly Source[]): void {
  const hasOwnKit = sources.some(({ builtin }) => !builtin);
  for (const [key, held] of site.held.entries) {
    const path = pathOf(site, key);
    const isCandidate = [...CLAUDE_PLACES, ...CODEX_PLACES].includes(key) && !site.policy.adopts.has(path);
    if (isCandidate && (held.adopted ? !hasOwnKit : leadsToLeavingEdit(site, path))) release(site, key, held);
  }
}

/** Runs before Codex is planned, so that what is generated for it has the edit too. */
export function rescueInstructionEdits(site: Site, sources: readonly Source[]): void {
  for (const key of CLAUDE_PLACES) {
    const held = site.held.entries.get(key);
    if (held?.adopted !== undefined || site.policy.adopts.has(childPath(site.folder, key))) continue;
    for (const { origin } of sources) {
      if (origin.kind === 'link') rescueEdit(site, childPath(site.folder, key), origin.to, held);
    }
  }
}

/** The user's CLAUDE.md stays, and what has no room there is linked as a rule. */
export function placeClaudeInstructions(site: Site, sources: readonly Source[]): void {
  if (sources.length === 0) return;
  const { draft } = site;
  const places = CLAUDE_PLACES.map((name) => childPath(site.folder, name)).filter((path) =>
    isOurs(site, path, sources),
  );
  const usersTexts = [...readByClaude(site, places)].map((real) => textAt(draft, real));
  const due = sources.filter((source) => !usersTexts.some((text) => isCoveredBy(site, text, source)));
  if (due.length < sources.length)
    noteState(site, 'instructions', childPath(site.folder, INSTRUCTIONS_FILE.claude), 'installed');
  // The user's own kit has the better claim to CLAUDE.md, which is where an edit through the client lands.
  const ordered = places[0]?.endsWith(INSTRUCTIONS_FILE.claude) ? due.toReversed() : due;
  for (const [index, { origin, builtin }] of ordered.entries()) {
    const path = places[index] ?? join(site.folder, CLAUDE_PLACES.at(-1) ?? '');
    place(site, { item: 'instructions', path, origin, builtin });
  }
}
