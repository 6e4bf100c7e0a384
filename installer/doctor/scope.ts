import type { Description } from '../clients/driver/describe.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Setup } from '../clients/setup.ts';
import { errorMessage, explained, Refusal } from '../errors.ts';
import { type Check, finding } from '../findings/finding.ts';

interface InstalledClient extends Description {
  program: string;
}

export type InstalledClients = Partial<Record<ClientId, InstalledClient>>;

/** Whether Codex accepts a config file, and its error message if not. The message can hold a secret. */
export type CodexReply = { starts: true } | { starts: false; error: string };

/** Whether the installed Codex was asked about its config files, and what it said of each path. */
export type CodexAnswer =
  | { asked: true; replies: ReadonlyMap<string, CodexReply> }
  | { asked: false; why: 'not-installed' | 'project-only' | 'nothing-to-ask' | 'policy' | 'no-answer' };

/** What one run looks at. */
export interface Scope extends Setup {
  /** From the project's root down to the start. Home is left out where it is checked as home. */
  projectDirs: string[];
  clients: InstalledClients;
  codexAnswer: CodexAnswer;
}

/** Keeps a check that fails from taking the others with it. `path` is what it was looking at. */
export function* isolated<Result>(path: string, check: Check<Result>): Check<Result | undefined> {
  try {
    return yield* check;
  } catch (failure) {
    const error = explained(failure);
    const refusal = error instanceof Refusal ? error : undefined;
    const message = `A check could not finish: ${errorMessage(error)}.`;
    const fix = refusal?.next ?? 'Please report this as a bug in dotrig.';
    yield finding('check-failed', refusal?.place ?? { path }, message, fix);
    return undefined;
  }
}
