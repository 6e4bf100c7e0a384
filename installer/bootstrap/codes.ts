import { type CodeInfo, findingsOf } from '../finding.ts';

export const BOOTSTRAP_CODES = {
  'bootstrap-copy-drifted': {
    severity: 'warning',
    summary: 'CLAUDE.md and AGENTS.md are kept as copies, and no longer say the same.',
  },
  'bootstrap-left-alone': {
    severity: 'warning',
    summary: "Linking or merging a folder's instructions would do harm, so `bootstrap` did neither.",
  },
  'bootstrap-manifest-skipped': {
    severity: 'warning',
    summary: 'A manifest is broken or unreadable, so `bootstrap` took no commands from it.',
  },
  'bootstrap-packages-left-out': {
    severity: 'info',
    summary: 'A file for every package would not fit, so `bootstrap` gave some none.',
  },
} as const satisfies Record<string, CodeInfo>;

export const bootstrapFinding = findingsOf(BOOTSTRAP_CODES);
