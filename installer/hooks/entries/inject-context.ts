import { gitCache } from '../git-cache.ts';
import { print, readHookContext, readPayloadOrNothing } from '../io.ts';
import { sessionContext } from '../session-context.ts';
import { writeNote } from '../session-note.ts';

const context = readHookContext(readPayloadOrNothing());
writeNote(context, gitCache(context));
const text = sessionContext(context);
if (text) print(text);
