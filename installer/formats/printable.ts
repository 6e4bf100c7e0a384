// C0 and C1 controls, and the marks that reorder text or end a line on screen.
const UNPRINTABLE = /[\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** One line that is safe for a terminal: a control character is shown as its escape, never acted on. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : many}`;
}

/** 32,768. `toLocaleString` would do, but loading its locale data takes longer than most commands. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "a, b, c and 4 more" */
export function firstOf(names: readonly string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${grouped(names.length - most)} more` : '');
}

/** An ISO time, to the minute. */
export function shownTime(time: string): string {
  return `${time.slice(0, 16).replace('T', ' ')} UTC`;
}

export function mebibytes(bytes: number): string {
  return `${bytes / 1024 / 1024} MiB`;
}
