import { errorMessage } from '../../errors.ts';
import { readUserOptions } from '../../options/hooks.ts';
import { editsOf } from '../edits.ts';
import { formatEdited } from '../format/format-file.ts';
import { type HookContext, printError, readHookContext, readPayload } from '../io.ts';
import { oneLine } from '../one-line.ts';

const TIME_LIMIT_MS = 8000;

/** A half-written file often does not parse. That is worth a line in the client's log, and no more. */
function withoutBlocking(work: () => void): void {
  try {
    work();
  } catch (error) {
    printError(`dotrig: not formatted: ${oneLine(errorMessage(error), 300)}`);
  }
}

function formatEdits(context: HookContext): void {
  const { options, problems } = readUserOptions(context.configFile);
  // An invalid option may be the `skip_paths` that was meant to keep an untrusted project's formatter from running.
  const [problem] = problems;
  if (problem) throw new Error(`${problem.path}: ${problem.message}`);
  if (!options.format.enabled || context.env.DOTRIG_PINNED === '1') return;

  const deadline = Date.now() + TIME_LIMIT_MS;
  for (const edit of editsOf(context.payload).filter(({ removes }) => !removes)) {
    if (Date.now() >= deadline) return;
    withoutBlocking(() => formatEdited(context, edit, options.format.skip_paths, deadline));
  }
}

withoutBlocking(() => formatEdits(readHookContext(readPayload())));
