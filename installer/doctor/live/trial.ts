// What came of starting a client.

import type { Exit } from '../../clients/driver/launch.ts';
import type { ClientId } from '../../clients/ids.ts';
import type { Finding } from '../../findings/finding.ts';

/** `works-once-trusted`: it blocked in the copy, where it was given the trust that it still lacks. */
export type GuardVerdict = 'blocked' | 'works-once-trusted' | 'failed' | 'absent';

export interface Arrivals {
  agents: string[];
  commands: string[];
  skills: string[];
  /** Paths, as on this machine. */
  instructions: string[];
}

export interface LiveResult {
  client: ClientId;
  status: 'passed' | 'failed' | 'skipped';
  /** Why it was skipped, or did not get as far as a request. */
  reason?: string;
  arrived?: Arrivals;
  guard?: GuardVerdict;
}

export interface Expected {
  kind: keyof Arrivals;
  name: string;
  path: string;
  arrived: boolean;
}

/** What one client did. */
export interface Trial {
  outcome: Exit;
  requests: number;
  expected: Expected[];
  unexpected: Finding[];
  /** Where dotrig's guard is wired in, if it is. */
  guard: { path: string; pending: boolean } | undefined;
}
