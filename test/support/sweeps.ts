// `npm test` leaves out the tests with this tag, and `npm run test:sweeps` runs only those.
import { test } from 'vitest';

export const SWEEP = { tags: ['sweep'] };

/** Declares a test twice: `body` gets `full` in the sweeps, and `sample` in the quick run. */
export function sweep(name, { full, sample, ...options }, body) {
  test(`${name} (sample)`, () => body(sample));
  test(name, { ...SWEEP, ...options }, () => body(full));
}

/** Stands in for `test` or `describe` before `.each`: the quick run gets one row in `step`, and the sweeps the others. */
export function oneIn(step, declare) {
  return {
    each: (rows) => (name, body) => {
      for (const [index, row] of rows.entries()) declare.each([row])(name, index % step === 0 ? {} : SWEEP, body);
    },
  };
}
