/** The byte order mark, which some Windows editors put at the start of a UTF-8 file. */
export const BOM = '\uFEFF';

/** The text's byte order mark, or an empty string. */
export function bomOf(text: string): string {
  return text.startsWith(BOM) ? BOM : '';
}

export function withoutBom(text: string): string {
  return text.slice(bomOf(text).length);
}
