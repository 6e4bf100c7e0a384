import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { testGlob } from '../../installer/formats/time-limit.ts';

test.each([
  ['stars', `${'*a'.repeat(30)}b`],
  ['braces', `${'{a,aa}'.repeat(45)}b`],
  ['groups', `${'(a|aa)'.repeat(45)}b`],
])('a glob with many %s is given up', (_kind, glob) => {
  const matches = picomatch(glob);
  expect(testGlob(glob, () => matches('a'.repeat(80)))).toBe(false);
});
