import { basename } from 'node:path';
import { fileText } from '../../disk/files.ts';
import { lookUp } from '../../disk/view.ts';
import { untilWorkLimit } from '../../disk/work.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { grouped, plural } from '../../formats/printable.ts';
import { contractHome } from '../../paths.ts';
import type { CodexMemory, CodexVisit } from '../codex.ts';
import type { AtStart } from '../inspect.ts';
import { importTarget, isLoaded, sizeOf, type Visit } from '../visit.ts';
import { fileFindings } from './files.ts';
import { READS } from './pointers.ts';

function cutFinding(visit: CodexVisit, maxBytes: number): Finding | undefined {
  if (visit.cutAt === undefined) return undefined;
  const kept = visit.cutAt === 0 ? 'none' : `only the first ${grouped(visit.cutAt)}`;
  const message =
    `Codex sends ${kept} of its ${plural(sizeOf(visit), 'byte')}, and does not tell the model. ` +
    `A project's instruction files share ${plural(maxBytes, 'byte')}, and those nearest the root come first.`;
  const fix = "Shorten the files, or raise project_doc_max_bytes in Codex's config.toml.";
  return finding('codex-memory-cut', visit, message, fix);
}

function hiddenFinding({ path, document, hiddenBy }: CodexVisit): Finding | undefined {
  if (hiddenBy?.outcome !== 'blank' || !document || document.empty) return undefined;
  const message = `It is empty, yet Codex chooses it over ${basename(path)}, so this folder gives no instructions.`;
  return finding('codex-memory-hidden', hiddenBy, message, 'Delete the empty file.');
}

/** The words must stand outside the imports, as in "Follow @style.md" and not in `@docs/check.md`. */
export function tellsToRead(line = ''): boolean {
  return READS.test(line.replace(/@\S+/g, ''));
}

function unexpandedFinding({ start, codex }: AtStart, { path, entry, document }: Visit): Finding | undefined {
  const isLost = (written: string): boolean => {
    const target = lookUp(start.disk, importTarget(start.context.home, entry.real ?? path, written));
    return target.kind === 'file' && !codex.visits.some((visit) => isLoaded(visit) && visit.entry === target);
  };
  const lost = untilWorkLimit(() => document?.imports.filter((mention) => isLost(mention.path))) ?? [];
  const lines = lost.length > 0 ? untilWorkLimit(() => fileText(start.disk, path)?.split('\n')) : undefined;
  const bare = lost.filter(({ line }) => !tellsToRead(lines?.[line - 1]));
  const [first, ...more] = bare.length > 0 ? bare : lost;
  if (!first) return undefined;
  const others = more.length > 0 ? ` and ${grouped(more.length)} more` : '';
  const message = `Codex does not expand imports, so for @${first.path}${others} the model gets only the file name.`;
  const place = { path, line: first.line };
  if (bare.length === 0)
    return finding(
      'codex-import-pointer',
      place,
      message,
      'Nothing is needed: the line tells the model to read the file.',
    );
  const fix = `Move the imported text into this file, or write an instruction such as "Read @${first.path}".`;
  return finding('codex-import-unexpanded', place, message, fix);
}

function twiceFinding(home: string, visit: Visit, earlier: readonly Visit[]): Finding | undefined {
  const first = earlier.find(({ entry }) => entry === visit.entry);
  if (!first) return undefined;
  const message = `It is the same file as ${contractHome(home, first.path)}, and Codex sends it twice.`;
  return finding('memory-loaded-twice', visit, message, 'Remove the link that repeats the file.');
}

function chainFindings(codex: CodexMemory): Finding[] {
  if (codex.breaksChain) {
    const code = codex.breaksChain.outcome === 'denied' ? 'memory-unreadable' : 'memory-link-broken';
    const message = "It cannot be opened, and that makes Codex drop every one of the project's instruction files.";
    return [finding(code, codex.breaksChain, message, 'Repair it, or remove it.')];
  }
  if (!codex.untrusted || !codex.visits.some(({ outcome }) => outcome === 'switched-off')) return [];
  const message = 'This project is marked untrusted, so Codex reads none of its instruction files.';
  return [
    finding(
      'codex-memory-untrusted',
      codex.untrusted,
      message,
      'If you trust the project, set its trust_level to "trusted".',
    ),
  ];
}

function fallbackFinding({ name, ...place }: CodexMemory['badFallbacks'][number]): Finding {
  const message = `Codex ignores the fallback name "${name}": it takes file names, not paths.`;
  return finding(
    'codex-fallback-ignored',
    place,
    message,
    'Remove the name from the list, and make AGENTS.md a link to that file.',
  );
}

export function codexFindings(atStart: AtStart): Finding[] {
  const { start, codex } = atStart;
  const loaded = codex.visits.filter(isLoaded);
  return [
    ...chainFindings(codex),
    ...codex.badFallbacks.map(fallbackFinding),
    ...codex.visits.filter(({ outcome }) => outcome !== 'hidden').flatMap((visit) => fileFindings(start.disk, visit)),
    ...codex.visits.flatMap((visit) => [cutFinding(visit, codex.maxBytes), hiddenFinding(visit)]),
    ...loaded.map((visit) => unexpandedFinding(atStart, visit)),
    ...loaded.map((visit, index) => twiceFinding(start.context.home, visit, loaded.slice(0, index))),
  ].filter((found) => found !== undefined);
}
