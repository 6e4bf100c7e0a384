// Writes each autofix to the draft. The engine shows the draft, applies it and can undo it.

import { dirname, join } from 'node:path';
import { visit } from 'jsonc-parser';
import { restoreTextLink } from '../../bootstrap/text-link.ts';
import { PROFILE_ENDING } from '../../clients/files.ts';
import { formatOf } from '../../clients/layer.ts';
import type { Draft } from '../../engine/draft.ts';
import type { Autofix } from '../../findings/finding.ts';
import { withoutBom } from '../../formats/bom.ts';
import { ConfigError, type KeyPath, valueAt } from '../../formats/config.ts';
import { deletion, type Splice, spliced } from '../../formats/edit/splice.ts';
import { findMistakes } from '../../formats/json/mistakes.ts';
import { json } from '../../formats/json.ts';
import { toml } from '../../formats/toml.ts';
import { lostComments, moveProfile } from './profile.ts';

const GROUP = 'Fixes';

/** The new text of a file, and a line for each thing that changed in it. */
type EditedText = [text: string, ...details: string[]];

function renamedInJson(text: string, from: string, to: string): string {
  const splices: Splice[] = [];
  visit(text, {
    onObjectProperty(key, start, length, _line, _column, above) {
      if (key === from && above().join() === 'hooks')
        splices.push({ start, end: start + length, text: JSON.stringify(to) });
    },
  });
  return spliced(text, ...splices);
}

/** Only the headers are touched, so that comments stay where they are. */
function renamedInToml(text: string, from: string, to: string): string {
  return text.replace(/^([ \t]*\[\[?[ \t]*hooks\.)([\w-]+)/gm, (header, start: string, event) =>
    event === from ? start + to : header,
  );
}

function renameEvent(path: string, text: string, from: string, to: string): string {
  const format = formatOf(path);
  const data = format.parse(text);
  if (valueAt(data, ['hooks', to]) === undefined) {
    const renamed = (format === toml ? renamedInToml : renamedInJson)(text, from, to);
    if (valueAt(format.parse(renamed), ['hooks', from]) === undefined) return renamed;
  }
  const groups = valueAt(data, ['hooks', from]);
  if (!Array.isArray(groups)) throw new ConfigError('its value is not a list');
  // Codex trusts a hook by its position, so the moved hooks go last.
  const joined = groups.reduce<string>((result, group) => format.append(result, ['hooks', to], group), text);
  return format.remove(joined, ['hooks', from]);
}

function renameKey(path: string, text: string, at: KeyPath, name: string): EditedText {
  const format = formatOf(path);
  const [data, to] = [format.parse(text), [...at.slice(0, -1), name]];
  const value = valueAt(data, at);
  if (value === undefined || valueAt(data, to) !== undefined) throw new ConfigError(`${to.join('.')} is set already`);
  const result = format.remove(format.set(text, to, value), at);
  return [result, `${at.join('.')} becomes ${name}`, ...dropped(format === toml ? lostComments(text, result) : [])];
}

function dropped(comments: readonly string[]): string[] {
  return comments.map((comment) => `drop the comment ${comment}`);
}

function moveProfileTable(draft: Draft, path: string, text: string, name: string): EditedText {
  const file = join(dirname(path), name + PROFILE_ENDING);
  const existing = draft.readText(file);
  const move = moveProfile(text, name, existing);
  // A profile can hold secrets, so it is no more readable than the file that it comes from.
  const source = draft.entry(draft.resolve(path));
  if (existing === undefined && source.kind === 'file') {
    const label = { group: GROUP, reason: `was [profiles.${name}]` };
    draft.put(file, { ...source, content: Buffer.from(move.profile) }, label);
  }
  return [move.config, `move [profiles.${name}] to ${name}${PROFILE_ENDING}`, ...dropped(move.lostComments)];
}

type TextFix = Exclude<Autofix, { kind: 'run-bit' | 'link-as-text' | 'reinstall' }>;

function edited(draft: Draft, path: string, text: string, autofix: TextFix): EditedText {
  switch (autofix.kind) {
    case 'line-ends':
      return [text.replaceAll('\r\n', '\n'), 'turn CRLF line ends into LF'];
    case 'byte-order-mark':
      return [withoutBom(text), 'remove the byte order mark'];
    case 'extra-commas':
      return [
        spliced(text, ...findMistakes(text).commas.map(({ start, end }) => deletion(start, end))),
        'remove stray commas',
      ];
    case 'permission-rule': {
      const old = JSON.stringify(valueAt(json.parse(text), autofix.at));
      const detail = `${autofix.at[1]}: ${old} becomes ${JSON.stringify(autofix.rule)}`;
      return [json.set(text, autofix.at, autofix.rule), detail];
    }
    case 'value':
      return [
        formatOf(path).set(text, autofix.at, autofix.value),
        `${autofix.at.join('.')} becomes ${JSON.stringify(autofix.value)}`,
      ];
    case 'key-name':
      return renameKey(path, text, autofix.at, autofix.name);
    case 'event-name': {
      const result = renameEvent(path, text, autofix.from, autofix.to);
      const detail = `the event ${autofix.from} becomes ${autofix.to}, and its hooks start to run`;
      return [result, detail, ...dropped(path.endsWith('.toml') ? lostComments(text, result) : [])];
    }
    case 'profile-table':
      return moveProfileTable(draft, path, text, autofix.name);
    case 'profile-key': {
      const name = JSON.stringify(toml.parse(text).profile);
      const result = toml.remove(text, ['profile']);
      const detail = `remove profile = ${name}; from now on it applies only with --profile ${name}`;
      return [result, detail, ...dropped(lostComments(text, result))];
    }
  }
}

/** `details` gathers what has been done to this file, as its several autofixes show as one change. */
export function draftAutofix(
  draft: Draft,
  path: string,
  autofix: Exclude<Autofix, { kind: 'reinstall' }>,
  details: string[],
): void {
  if (autofix.kind === 'link-as-text')
    return restoreTextLink(draft, path, autofix.within, { group: GROUP, reason: 'a link again' });
  const label = { group: GROUP, details };
  if (autofix.kind === 'run-bit') {
    const file = draft.entry(draft.resolve(path));
    if (file.kind !== 'file') return;
    details.push('make it executable');
    // For whoever can read it.
    return draft.put(draft.resolve(path), { ...file, mode: file.mode | ((file.mode & 0o444) >> 2) }, label);
  }
  const [text, ...done] = edited(draft, path, draft.readText(path) ?? '', autofix);
  details.push(...done);
  draft.writeText(path, text, label);
}
