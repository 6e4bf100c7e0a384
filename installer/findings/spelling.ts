function bare(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}

/** Whether at most `edits` insertions, deletions, substitutions or swaps turn one text into the other. */
function isWithin(a: string, b: string, edits: number): boolean {
  if (a === b) return true;
  if (edits === 0 || Math.abs(a.length - b.length) > edits) return false;
  let same = 0;
  while (a[same] === b[same]) same++;
  const after = (inA: number, inB: number): boolean => isWithin(a.slice(same + inA), b.slice(same + inB), edits - 1);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return after(1, 1) || after(1, 0) || after(0, 1) || (swapped && after(2, 2));
}

/** The known name that differs in case, hyphens or underscores alone. */
export function respelling(name: string, known: readonly string[]): string | undefined {
  return known.find((candidate) => bare(candidate) === bare(name));
}

/** The known name that was probably meant. Short names get less slack, as any two of them are close. */
export function nearMiss(name: string, known: readonly string[]): string | undefined {
  const typed = bare(name);
  const slack = typed.length >= 9 ? 2 : Number(typed.length >= 4);
  for (let edits = 0; edits <= slack; edits++) {
    const match = known.find((candidate) => isWithin(typed, bare(candidate), edits));
    if (match !== undefined) return match;
  }
  return undefined;
}
