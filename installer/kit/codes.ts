import { type CodeInfo, findingsOf } from '../finding.ts';

export const KIT_CODES = {
  'kit-link-unusable': {
    severity: 'warning',
    summary: 'A link in your kit dangles or leaves the kit, so it is left out.',
  },
  'kit-machine-state': {
    severity: 'info',
    summary: "Your kit holds a client's trust or other machine state, which is never installed.",
  },
} as const satisfies Record<string, CodeInfo>;

export const kitFinding = findingsOf(KIT_CODES);
