import { print, readHookContext, readPayloadOrNothing } from '../io.ts';
import { sessionContext } from '../session-context.ts';

const text = sessionContext(readHookContext(readPayloadOrNothing()));
if (text) print(text);
