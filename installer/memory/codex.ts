// What Codex loads: one global file, then one file from each folder from the project's root down, within a byte limit.

import { join } from 'node:path';
import { CODEX_MEMORY_NAMES, CODEX_PROJECT_BYTES } from '../clients/codex/memory.ts';
import type { Setup } from '../clients/setup.ts';
import { foldersFrom } from '../clients/start.ts';
import { type FileView, lookUp, readStart } from '../disk/view.ts';
import { untilWorkLimit } from '../disk/work.ts';
import type { Place } from '../errors.ts';
import { textsOf } from '../formats/config.ts';
import { readDocument } from './document.ts';
import { type Outcome, sizeOf, type Visit } from './visit.ts';

export interface CodexVisit extends Visit {
  /** The bytes that reach the model, where the limit leaves fewer than the file has. */
  cutAt?: number;
  /** The file that was chosen in its place. */
  hiddenBy?: CodexVisit;
}

export interface CodexMemory {
  visits: CodexVisit[];
  maxBytes: number;
  /** Where the project is marked untrusted, which turns its files off. */
  untrusted?: Place;
  /** The entry whose failure makes Codex drop every file of the project. */
  breaksChain?: CodexVisit;
  /** The names in `project_doc_fallback_filenames` that are paths, which Codex ignores. */
  badFallbacks: (Place & { name: string })[];
}

const FALLBACKS_KEY = 'project_doc_fallback_filenames';
const FATAL: readonly Outcome[] = ['loop', 'blocked', 'denied'];

function candidate(disk: FileView, path: string, source: 'user' | 'project'): CodexVisit[] {
  const entry = lookUp(disk, path);
  if (entry.kind === 'missing') return [];
  const visit = { path, entry, source, tree: 'agents', depth: 0 } as const;
  if (entry.kind !== 'file') return [{ ...visit, outcome: entry.real === undefined ? entry.kind : 'not-a-file' }];
  const document = readDocument(disk, entry);
  if (!document && !readStart(disk, entry, 0)) return [{ ...visit, outcome: 'denied' }];
  return [{ ...visit, document, outcome: document?.empty ? 'blank' : 'loads' }];
}

/** The first candidate with one of these outcomes wins, and those after it are never looked at. */
function choose(candidates: CodexVisit[], winning: readonly Outcome[]): CodexVisit[] {
  const index = candidates.findIndex(({ outcome }) => winning.includes(outcome));
  if (index === -1) return candidates;
  const hiddenBy = candidates[index];
  return candidates.map((visit, at) => (at > index ? { ...visit, outcome: 'hidden', hiddenBy } : visit));
}

function spendLimit(chain: readonly CodexVisit[], maxBytes: number): void {
  let left = maxBytes;
  for (const visit of chain.filter(({ outcome }) => outcome === 'loads')) {
    if (sizeOf(visit) > left) visit.cutAt = left;
    if (left === 0) visit.outcome = 'too-large';
    left -= visit.cutAt ?? sizeOf(visit);
  }
}

function isFileName(name: string): boolean {
  return !name.includes('/') && !['', '.', '..'].includes(name);
}

/** What the config decides, and the names to try in each folder of the project. */
function readConfig({ codex }: Setup): Omit<CodexMemory, 'visits'> & { names: string[] } {
  const limit = codex.value(['project_doc_max_bytes'])?.value;
  const naming = codex.value([FALLBACKS_KEY]);
  const fallbacks = textsOf(naming?.value).map((name) => name.trim());
  return {
    maxBytes: limit === undefined ? CODEX_PROJECT_BYTES : Number(limit),
    untrusted: codex.untrustedAt(),
    badFallbacks: fallbacks.flatMap((name, index) =>
      naming && name.includes('/') ? { name, ...naming.layer.at([FALLBACKS_KEY, index]) } : [],
    ),
    names: [...new Set([...CODEX_MEMORY_NAMES, ...fallbacks.filter(isFileName)])],
  };
}

/** The names that Codex tries in each folder of the project. */
export function codexNames(start: Setup): string[] {
  return readConfig(start).names;
}

function addProject(start: Setup, memory: CodexMemory, names: readonly string[]): void {
  const { disk, codex } = start;
  const chain = foldersFrom(codex.project().root, start).flatMap((path) => {
    const candidates = names.flatMap((name) => candidate(disk, join(path, name), 'project'));
    return choose(candidates, ['loads', 'blank', ...FATAL]);
  });
  memory.breaksChain = chain.find(({ outcome }) => FATAL.includes(outcome));
  if (memory.untrusted || memory.breaksChain || memory.maxBytes === 0) {
    for (const visit of chain) if (visit.outcome === 'loads') visit.outcome = 'switched-off';
  }
  spendLimit(chain, memory.maxBytes);
  memory.visits.push(...chain);
}

export function codexMemory(start: Setup): CodexMemory {
  const { context, disk, withHome } = start;
  const { names: projectNames, ...config } = readConfig(start);
  const memory: CodexMemory = { ...config, visits: [] };
  untilWorkLimit(() => {
    const names = withHome ? CODEX_MEMORY_NAMES : [];
    const global = names.flatMap((name) => candidate(disk, join(context.codexDir, name), 'user'));
    memory.visits.push(...choose(global, ['loads']));
    addProject(start, memory, projectNames);
  });
  return memory;
}
