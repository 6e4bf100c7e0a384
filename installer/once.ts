/** Calls `make` on first use, and keeps the result. */
export function once<Result>(make: () => Result): () => Result {
  let made: [Result] | undefined;
  return () => (made ??= [make()])[0];
}
