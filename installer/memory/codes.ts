import type { Place } from '../errors.ts';
import type { CodeInfo, Finding } from '../finding.ts';

export const MEMORY_CODES = {
  'agents-md-hidden': { severity: 'warning', summary: 'Claude Code skips an AGENTS.md with no CLAUDE.md beside it' },
  'codex-fallback-ignored': { severity: 'warning', summary: 'A fallback name holds a slash, so Codex ignores it' },
  'codex-import-unexpanded': { severity: 'warning', summary: 'Codex gets an @import as text, without the file' },
  'codex-memory-cut': { severity: 'error', summary: 'Codex cuts or skips a file at its byte limit' },
  'codex-memory-hidden': { severity: 'error', summary: 'An empty file is chosen over one with instructions' },
  'codex-memory-untrusted': { severity: 'info', summary: 'The project is untrusted, so Codex reads none of its files' },
  'import-extension': { severity: 'warning', summary: 'Claude Code does not import files with this extension' },
  'import-missing': { severity: 'warning', summary: 'An @import names no file' },
  'import-outside': { severity: 'warning', summary: 'An @import lies outside the starting folder and is dropped' },
  'import-too-deep': { severity: 'warning', summary: 'An @import is more than four hops away and is dropped' },
  'memory-cut': { severity: 'warning', summary: 'Claude Code cuts a file that loads after the start' },
  'memory-exclude-dead': { severity: 'warning', summary: 'A claudeMdExcludes pattern can match no file' },
  'memory-folder-unreadable': { severity: 'info', summary: 'A folder cannot be listed, so its memory is not counted' },
  'memory-link-as-text': { severity: 'error', summary: 'A link was checked out as a file that holds its target' },
  'memory-link-broken': { severity: 'error', summary: 'A link to instructions dangles or loops' },
  'memory-link-outside': { severity: 'info', summary: 'Memory links out of the workspace, so `run` leaves it out' },
  'memory-loaded-twice': { severity: 'warning', summary: 'One file reaches the model twice' },
  'memory-name-lookalike': { severity: 'info', summary: 'A nested file has the name of instructions in lower case' },
  'memory-name-near-miss': { severity: 'warning', summary: 'A name or place is nearly one that a client reads' },
  'memory-name-unprintable': { severity: 'warning', summary: 'A path to instructions holds control characters' },
  'memory-one-client': { severity: 'info', summary: 'Instructions reach one client and not the other' },
  'memory-over-budget': { severity: 'warning', summary: 'Nested memory is over the budget, so `run` adds none of it' },
  'memory-too-large': { severity: 'error', summary: 'Claude Code skips a file of more than 4 MiB' },
  'memory-unreadable': { severity: 'error', summary: 'Instructions are unreadable, or not a regular file' },
  'memory-utf16': { severity: 'error', summary: 'A file is UTF-16 and reaches the model garbled' },
  'memory-work-limit': { severity: 'warning', summary: 'The tree is too large to check in full' },
  'rule-frontmatter-lost': { severity: 'error', summary: "A rule's paths are lost, so it always loads" },
  'rule-imports-unscoped': { severity: 'warning', summary: "A scoped rule's import loads whatever the scope" },
  'rule-link-outside': {
    severity: 'error',
    summary: 'A project rule links outside the starting folder and is skipped',
  },
  'rule-pattern-dead': { severity: 'warning', summary: 'A pattern in paths does not match what it seems to' },
  'rule-unclassified': { severity: 'warning', summary: "A rule's frontmatter does not close within 4 MiB" },
  'rule-unscoped': { severity: 'warning', summary: 'A rule looks scoped but always loads' },
} as const satisfies Record<string, CodeInfo>;

export type MemoryCode = keyof typeof MEMORY_CODES;

export function finding(code: MemoryCode, { path, line }: Place, message: string, fix: string): Finding {
  return { code, severity: MEMORY_CODES[code].severity, path, ...(line === undefined ? {} : { line }), message, fix };
}
