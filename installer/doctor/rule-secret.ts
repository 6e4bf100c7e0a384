import type { Place } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';

/** `rule` must name the rule without quoting it. */
export function secretFinding(place: Place, rule: string, kind: string): Finding {
  const message = `${rule} holds a secret (${kind}), which anyone who reads this file can use.`;
  return finding('permission-secret', place, message, 'Remove the rule, and replace the secret.');
}
