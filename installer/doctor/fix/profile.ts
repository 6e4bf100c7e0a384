// Turns a [profiles.NAME] table into the text of a profile file.
import { withoutBom } from '../../formats/bom.ts';
import { entriesOf, keyStartsWith, orConfigError, sameValue, valueAt } from '../../formats/config.ts';
import { lineBreakAt, lineEnd, lineStart } from '../../formats/edit/text.ts';
import { commentsIn } from '../../formats/toml/comments.ts';
import { outline } from '../../formats/toml/outline.ts';
import { toml } from '../../formats/toml.ts';

interface Move {
  config: string;
  profile: string;
  /** Comments that are in neither text. */
  lostComments: string[];
}

const KEY = String.raw`(?:[\w-]+|"[^"]*"|'[^']*')`;
const OWN_HEADER = new RegExp(String.raw`^[ \t]*\[\s*${KEY}\s*\.\s*${KEY}\s*\][ \t]*(?:\r?\n)?`);
const HEADER_PREFIX = new RegExp(String.raw`^([ \t]*\[\[?)\s*${KEY}\s*\.\s*${KEY}\s*\.\s*`);

/** The table's own lines, comments included, with `profiles.NAME` taken off its headers. */
function liftedText(config: string, name: string): string {
  const newline = lineBreakAt(config, 0);
  const sections = outline(config).filter(({ path }) => keyStartsWith(path, ['profiles', name]));
  const texts = sections
    .toSorted((a, b) => Number(a.path.length > 2) - Number(b.path.length > 2))
    .map(({ path, start, end }) => {
      const text = config.slice(lineStart(config, start), lineEnd(config, end));
      return (path.length === 2 ? text.replace(OWN_HEADER, '') : text.replace(HEADER_PREFIX, '$1')) + newline;
    });
  return texts.join(newline);
}

export function lostComments(before: string, ...after: string[]): string[] {
  const kept = after.flatMap(commentsIn);
  return commentsIn(before).filter((comment) => !kept.includes(comment));
}

/** `existing` is the profile file's text, where it already holds the same values. */
export function moveProfile(text: string, name: string, existing: string | undefined): Move {
  const table = valueAt(toml.parse(text), ['profiles', name]);
  const lifted = liftedText(withoutBom(text), name);
  // Inline tables and dotted keys have no lines of their own to lift.
  const rebuilt = (): string => entriesOf(table).reduce((file, [key, value]) => toml.set(file, [key], value), '');
  const isLifted = orConfigError(() => sameValue(toml.parse(lifted), table)) === true;
  const profile = existing ?? (isLifted ? lifted : rebuilt());

  let config = toml.remove(text, ['profiles', name]);
  if (sameValue(toml.parse(config).profiles, {})) config = toml.remove(config, ['profiles']);
  return { config, profile, lostComments: lostComments(text, config, profile) };
}
