import { CLAUDE_EVENTS } from '../../clients/claude/hooks.ts';
import type { Value } from '../../formats/config.ts';
import { type Diagnosis, finding, type Mend, quietly } from '../diagnosis.ts';
import type { Document } from '../document.ts';
import { isCommentKey } from '../shapes.ts';
import { nearMiss, respelling } from '../spelling.ts';
import { quoted } from '../wording.ts';
import { type Grammar, readEvent } from './hooks-table.ts';

/** For a key under `hooks` that is not among the client's events. */
export function judgeEvent(document: Document, grammar: Grammar, event: string, groups: Value): Diagnosis {
  const { client, events } = grammar;
  const place = document.at(['hooks', event]);
  const message = `${client} has no event ${quoted(event)}, so nothing under it runs.`;
  const respelt = respelling(event, events);
  if (respelt) {
    // Under its right name, a malformed hook can cost the whole file.
    const isWellFormed = quietly(readEvent(document, grammar, event, groups)).faults.length === 0;
    const mend: Mend = { kind: 'event-name', from: event, to: respelt };
    const fix = `Write \`${respelt}\`${isWellFormed ? '' : ', and correct the shape of its hooks'}.`;
    return finding('hook-event-ignored', place, message, fix, isWellFormed && document.editable ? mend : undefined);
  }
  if (CLAUDE_EVENTS.includes(event)) {
    return finding('hook-event-ignored', place, message, 'Only Claude Code has it. Remove it here.');
  }
  const meant = nearMiss(event, events);
  if (meant) return finding('hook-event-ignored', place, message, `Write \`${meant}\`.`);
  if (isCommentKey(event)) {
    const complaint = `${client} takes ${quoted(event)} for an event, and reports it as invalid.`;
    return finding('hook-event-unknown', place, complaint, 'Move the note out of `hooks`.');
  }
  return finding('hook-event-unknown', place, message, 'Correct the name, unless a newer release has this event.');
}
