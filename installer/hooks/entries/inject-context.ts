import { gitCache } from '../git-cache.ts';
import { print, readHookContext, readPayloadOrNothing } from '../io.ts';
import { sessionContext } from '../session-context.ts';
import { writeNote } from '../session-note.ts';

const context = readHookContext(readPayloadOrNothing());
const git = gitCache(context);
writeNote(context, git);
const text = sessionContext(context, git);
if (text) print(text);
