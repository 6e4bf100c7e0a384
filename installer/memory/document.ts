// What the clients make of one instruction file. The text is not kept: a tree may hold 64 MiB of it.
import { MAX_MEMORY_BYTES } from '../clients/claude/memory.ts';
import { type FileNode, type FileView, readStart } from '../disk/view.ts';
import { spendTime } from '../disk/work.ts';
import { lineNumber } from '../formats/edit/text.ts';
import { leavesFenceOpen, readFrontmatter } from '../formats/frontmatter.ts';
import { findImports, type Import, withoutComments } from '../formats/imports.ts';
import { sha256 } from '../sha256.ts';
import { type RuleScope, readScope } from './scope.ts';

export interface MemoryFile {
  imports: Import[];
  /** What its frontmatter means, should it be read as a rule. */
  scope: RuleScope;
  /** Nothing but white space. */
  empty: boolean;
  /** The length of what Claude Code sends, which leaves out frontmatter and comments. */
  characters: number;
  /** The number of lines in that text. */
  lines: number;
  namesAgentsFile: boolean;
  /** Equal for two files of which Claude Code would send the same text. */
  fingerprint: string;
  utf16: boolean;
  /** The whole text, if it is only a path. Git checks a link out like that when `core.symlinks` is off. */
  barePath: string | undefined;
}

const CLASSIFYING_BYTES = 4096;
const BARE_PATH = /^[^\s@#<]{1,255}\.md(?=\s?\s?$)/;

const documents = new WeakMap<FileNode, MemoryFile | undefined>();

function isUtf16(bytes: Buffer): boolean {
  const start = bytes.toString('latin1', 0, 4);
  return /^(?:\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/.test(start);
}

export function barePathOf(text: string): string | undefined {
  return BARE_PATH.exec(text)?.[0];
}

function digest(bytes: Buffer): MemoryFile {
  const text = bytes.toString();
  const frontmatter = readFrontmatter(text);
  const sent = withoutComments(frontmatter.body).trim();
  return {
    imports: findImports(text),
    scope: readScope(text, frontmatter),
    empty: text.trim() === '',
    characters: sent.length,
    lines: lineNumber(sent, sent.length),
    namesAgentsFile: sent.includes('AGENTS.md'),
    fingerprint: sha256(sent),
    utf16: isUtf16(bytes),
    barePath: barePathOf(text),
  };
}

/**
 * Each file is read once, however many paths lead to it. Undefined if it is unreadable or too large for Claude Code.
 */
export function readDocument(disk: FileView, file: FileNode): MemoryFile | undefined {
  if (file.size > MAX_MEMORY_BYTES) return undefined;
  if (!documents.has(file)) {
    const bytes = readStart(disk, file, MAX_MEMORY_BYTES);
    documents.set(file, bytes && spendTime(disk.work, 'parsing', () => digest(bytes)));
  }
  return documents.get(file);
}

/** The scope of a rule that is too large to read whole. Undefined if its frontmatter does not close within 4 MiB. */
export function classifyLargeRule(disk: FileView, file: FileNode): RuleScope | undefined {
  for (const limit of [CLASSIFYING_BYTES, MAX_MEMORY_BYTES]) {
    const start = readStart(disk, file, limit)?.toString() ?? '';
    if (!leavesFenceOpen(start)) return readScope(start, readFrontmatter(start));
  }
  return undefined;
}
