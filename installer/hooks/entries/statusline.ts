import { print, readHookContext, readPayloadOrNothing } from '../io.ts';
import { statusLine } from '../status-line.ts';

print(statusLine(readHookContext(readPayloadOrNothing())));
