import { printable } from '../formats/printable.ts';

/** Someone else's text as one short line that no terminal or notifier acts on. */
export function oneLine(text: string, maxLength: number): string {
  const start = text.trimStart().slice(0, maxLength * 4);
  const characters = Array.from(printable(start.replace(/\s+/g, ' ').trimEnd()));
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join('')}…` : characters.join('');
}
