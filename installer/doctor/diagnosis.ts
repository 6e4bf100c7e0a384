import { errorMessage, explained, type Place, Refusal } from '../errors.ts';
import type { Finding } from '../finding.ts';
import type { KeyPath } from '../formats/config.ts';
import { CODES, type Code } from './codes.ts';

/** What `--fix` does to the file of a finding. */
export type Mend =
  | { kind: 'run-bit' }
  | { kind: 'line-ends' }
  | { kind: 'stray-commas' }
  | { kind: 'byte-order-mark' }
  | { kind: 'permission-rule'; at: KeyPath; rule: string }
  | { kind: 'event-name'; from: string; to: string }
  | { kind: 'profile-table'; name: string }
  | { kind: 'profile-key' }
  | { kind: 'reinstall' }
  | { kind: 'link-as-text'; within: string };

export interface Diagnosis extends Finding {
  mend?: Mend;
}

/** A check yields what it finds. One that also reads something returns it: `const text = yield* readText(…)`. */
export type Check<Result = void> = Generator<Diagnosis, Result>;

export function finding(code: Code, { path, line }: Place, message: string, fix: string, mend?: Mend): Diagnosis {
  return { code, severity: CODES[code].severity, path, line, message, fix, mend };
}

/** Runs a reader for its result alone. */
export function quietly<Result>(check: Check<Result>): Result {
  let step = check.next();
  while (!step.done) step = check.next();
  return step.value;
}

/** Keeps a check that fails from taking the others with it. `path` is what it was looking at. */
export function* isolated<Result>(path: string, check: Check<Result>): Check<Result | undefined> {
  try {
    return yield* check;
  } catch (failure) {
    const error = explained(failure);
    const refusal = error instanceof Refusal ? error : undefined;
    const message = `A check could not finish: ${errorMessage(error)}.`;
    yield finding(
      'check-failed',
      refusal?.place ?? { path },
      message,
      refusal?.next ?? 'Please report this as a bug in dotrig.',
    );
    return undefined;
  }
}
