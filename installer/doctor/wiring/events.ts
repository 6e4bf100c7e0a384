import { CLAUDE_EVENTS } from '../../clients/claude-hooks.ts';
import { type Diagnosis, finding, type Mend } from '../diagnosis.ts';
import type { Document } from '../document.ts';
import { isCommentKey } from '../shapes.ts';
import { nearMiss, respelling } from '../spelling.ts';
import { quoted } from '../wording.ts';

/** For a key under `hooks` that is not among the client's events. */
export function judgeEvent(document: Document, event: string, known: readonly string[], client: string): Diagnosis {
  const place = document.at(['hooks', event]);
  const message = `${client} has no event ${quoted(event)}, so nothing under it runs.`;
  const respelt = respelling(event, known);
  if (respelt) {
    const mend: Mend | undefined = document.editable ? { kind: 'event-name', from: event, to: respelt } : undefined;
    return finding('hook-event-ignored', place, message, `Write \`${respelt}\`.`, mend);
  }
  if (CLAUDE_EVENTS.includes(event)) {
    return finding('hook-event-ignored', place, message, 'Only Claude Code has it. Remove it here.');
  }
  const meant = nearMiss(event, known);
  if (meant) return finding('hook-event-ignored', place, message, `Write \`${meant}\`.`);
  if (isCommentKey(event)) {
    const complaint = `${client} takes ${quoted(event)} for an event, and reports it as invalid.`;
    return finding('hook-event-unknown', place, complaint, 'Move the note out of `hooks`.');
  }
  return finding('hook-event-unknown', place, message, 'Correct the name, unless a newer release has this event.');
}
