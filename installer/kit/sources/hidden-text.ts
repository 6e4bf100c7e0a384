import { type Finding, finding } from '../../findings/finding.ts';
import { lineNumber } from '../../formats/edit/text.ts';
import { firstOf, plural } from '../../formats/printable.ts';

export function hiddenText(path: string, text: string): Finding[] {
  // The patterns below take milliseconds to build.
  if (!/[^\t\n\r -~]/.test(text)) return [];
  // What shows as nothing, turns the text around, or controls a terminal.
  const hidden = /[\p{Default_Ignorable_Code_Point}\u0000-\u0008\u000e-\u001f\u007f-\u009f]/gu;
  // The byte order mark, and the joiners and selectors that emoji and some scripts are written with.
  const harmless =
    /^\uFEFF|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}])\uFE0F?\u200D(?=\p{Extended_Pictographic})|(?<=[^\p{L}\s\uFE0E\uFE0F])[\uFE0E\uFE0F]|(?<=\u2139)\uFE0F|(?<=[^\P{L}\p{Script=Latin}]\p{M}?)[\u200C\u200D](?=\p{L})/gu;
  const rest = text.replace(harmless, '');
  const found = rest.match(hidden);
  if (!found) return [];
  const codes = [...new Set(found)].map(
    (character) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`,
  );
  const message = `This file holds ${plural(found.length, 'invisible or direction-changing character')} (${firstOf(codes, 4)}), so the model may read other text than you see.`;
  return [
    finding(
      'source-hidden-text',
      { path, line: lineNumber(rest, rest.search(hidden)) },
      message,
      'Read it in an editor that shows such characters, or leave the item out with --skip.',
    ),
  ];
}
