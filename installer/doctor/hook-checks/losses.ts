import type { Hook } from '../../clients/model.ts';
import type { Caller } from '../scripts/programs.ts';

/** What the user loses when a hook cannot run, in either client. */
export function lossesOf({ event, handler }: Hook): Pick<Caller, 'loss' | 'lossOnStatus2'> {
  if (event !== 'PreToolUse') return { loss: `the ${event} hook fails` };
  const blocks = 'the hook blocks every tool call that it matches';
  return {
    loss: handler.onFailure === 'block' ? blocks : 'the hook fails and the tool call goes ahead',
    lossOnStatus2: blocks,
  };
}
