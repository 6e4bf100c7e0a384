import { errorMessage, explained, Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';

/** A check yields what it finds. It may also return something for the next one. */
export type Check<Result = void> = Generator<Finding, Result>;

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
