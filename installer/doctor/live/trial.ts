// The results of one run of a client under --live.

import type { Exit } from '../../clients/driver/launch.ts';
import type { ClientId } from '../../clients/ids.ts';
import type { Hook } from '../../clients/model.ts';
import type { Finding } from '../../findings/finding.ts';

/**
 * `works-once-trusted`: it blocked in the copy, where it was given the trust that it still lacks. `switched-off`: policy
 * keeps it from running. `untested`: policy stopped the write that the guard was to stop.
 */
export type GuardVerdict = 'blocked' | 'works-once-trusted' | 'failed' | 'absent' | 'switched-off' | 'untested';

export interface LoadedItems {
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
  arrived?: LoadedItems;
  guard?: GuardVerdict;
}

export interface Expected {
  kind: keyof LoadedItems;
  name: string;
  path: string;
  arrived: boolean;
}

/** What one client did. */
export interface Trial {
  outcome: Exit;
  /** The text of each request. */
  sent: string[];
  expected: Expected[];
  unexpected: Finding[];
  /** Where dotrig's guard is set up, if it is. */
  guard: Hook | undefined;
}
