export function sumOf<One>(some: readonly One[], size: (one: One) => number): number {
  return some.reduce((sum, one) => sum + size(one), 0);
}
