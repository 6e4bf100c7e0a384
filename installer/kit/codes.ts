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
  'kit-not-pulled': {
    severity: 'info',
    summary: 'Your kit follows no remote branch, so `update` applies it as it is.',
  },
  'kit-clone-kept': {
    severity: 'info',
    summary: 'A clone holds work that its remote lacks, so `uninstall --purge` leaves it.',
  },
  'adopt-left': { severity: 'info', summary: '`adopt` leaves something on this machine.' },
  'adopt-secret': {
    severity: 'warning',
    summary: 'Something seems to hold a secret, so `adopt` leaves it on this machine.',
  },
} as const satisfies Record<string, CodeInfo>;

export const kitFinding = findingsOf(KIT_CODES);
