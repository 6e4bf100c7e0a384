import { type CodeInfo, findingsOf } from '../finding.ts';

export const INSTALL_CODES = {
  'install-clash': {
    severity: 'info',
    summary: "A file or value of yours stands where the kit's would go, and stays.",
  },
  'install-edited': {
    severity: 'info',
    summary: 'You changed or removed something that dotrig installed, and it stays so.',
  },
  'install-missing': { severity: 'warning', summary: 'A link or file that dotrig installed is gone.' },
  'install-skipped': {
    severity: 'info',
    summary: 'Something could not be installed here, or does not carry over to Codex.',
  },
  'install-link-replaced': {
    severity: 'warning',
    summary: "One of dotrig's links was replaced with a file, and no longer follows the kit.",
  },
  'install-stale': { severity: 'warning', summary: 'A file that dotrig generated is behind its source.' },
  'install-outdated': { severity: 'info', summary: 'The kit has moved on since it was installed.' },
  'install-trust-lost': {
    severity: 'info',
    summary: 'Hooks of yours moved up in hooks.json, so Codex asks about them again.',
  },
  'install-interrupted': { severity: 'error', summary: 'A run was killed before it ended.' },
  'install-unreadable': {
    severity: 'error',
    summary: "dotrig's record, your kit or a file that they name cannot be read.",
  },
} as const satisfies Record<string, CodeInfo>;

export const installFinding = findingsOf(INSTALL_CODES);
