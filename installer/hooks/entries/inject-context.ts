import { workTreeOf } from '../../disk/repository.ts';
import { attempt } from '../../errors.ts';
import { print, readHookContext, readPayloadOrNothing } from '../io.ts';
import { sessionContext } from '../session-context.ts';
import { writeNote } from '../session-note.ts';
import { filtersOff, readStatus } from '../status.ts';

const context = readHookContext(readPayloadOrNothing());
const top = workTreeOf(context.cwd);
const status = top ? attempt(() => readStatus(context.env, top, filtersOff(context.env, top))) : undefined;
writeNote(context, top, status);
const text = sessionContext(context, top, status);
if (text) print(text);
