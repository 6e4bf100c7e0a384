import { CLAUDE_EVENTS } from '../../clients/claude/hooks.ts';
import { readEvent } from '../../clients/hooks.ts';
import type { Client, ConfigFile } from '../../clients/model.ts';
import { type Autofix, type Finding, finding } from '../../findings/finding.ts';
import { isCommentKey, nearMiss, quoted, respelling } from '../../findings/wording.ts';
import { isEditable } from '../files.ts';

/** For a key under `hooks` that is not among the client's events. */
export function eventFinding({ title: client, hooks: grammar }: Client, file: ConfigFile, event: string): Finding {
  const { events } = grammar;
  const place = file.at(['hooks', event]);
  const message = `${client} has no event ${quoted(event)}, so the hooks under that key never run.`;
  const respelt = respelling(event, events);
  if (respelt) {
    // Under its right name, a malformed hook can cost the whole file.
    const isWellFormed = readEvent(file, grammar, event, 'file').faults.every(({ loses }) => loses !== 'file');
    const autofix: Autofix = { kind: 'event-name', from: event, to: respelt };
    const fix = `Write \`${respelt}\`${isWellFormed ? '' : ', and correct the shape of its hooks'}.`;
    return finding('hook-event-ignored', place, message, fix, isWellFormed && isEditable(file) ? autofix : undefined);
  }
  if (CLAUDE_EVENTS.includes(event)) {
    return finding('hook-event-ignored', place, message, 'Only Claude Code has this event. Remove it from this file.');
  }
  const meant = nearMiss(event, events);
  if (meant) return finding('hook-event-ignored', place, message, `Write \`${meant}\`.`);
  if (isCommentKey(event)) {
    const complaint = `${client} treats ${quoted(event)} as an event, and reports it as invalid.`;
    return finding('hook-event-unknown', place, complaint, 'Move the comment out of `hooks`.');
  }
  return finding('hook-event-unknown', place, message, 'Correct the name, unless a newer client has this event.');
}
