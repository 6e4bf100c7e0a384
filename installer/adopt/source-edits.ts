// Edits that `adopt` does not save, because the kit would get somebody else's text with them and stop following it.

import { join, relative } from 'node:path';
import { workTreeOf } from '../disk/repository.ts';
import { shellWords } from '../formats/shell-quote.ts';
import { covers } from '../parts.ts';
import { contractHome, isInside } from '../paths.ts';
import type { ClientFolder } from '../targets/client-folder.ts';
import { INSTRUCTIONS, isClaudePlace } from '../targets/compare/instructions.ts';
import { editedInCheckout } from '../targets/linked-edits.ts';
import { pathOf } from '../targets/record.ts';
import { leaveBehind, type Scan } from './candidates.ts';
import { isUsers } from './machine.ts';

/** Names each edit that went through a link into a source's checkout, or into the instructions below rules/. */
export function noteUnsavedEdits(scan: Scan, owner: ClientFolder): void {
  const { context, draft } = scan;
  const inKit = (name: string): string => contractHome(context.home, join(scan.subfolderOf(owner.client.id), name));
  const addLines = `To save your lines, add them to ${inKit(owner.client.instructionsFile)} (create it if need be).`;
  for (const [key, { item }] of owner.previous.entries) {
    const path = pathOf(owner, key);
    const [real] = editedInCheckout(owner, path);
    if (real === undefined || scan.left.some(({ id }) => id === item)) continue;
    const checkout = workTreeOf(real) ?? real;
    const restore = shellWords(['git', '-C', checkout, 'restore', relative(checkout, real)]);
    const name = isInside(owner.path, path) ? key : item;
    const fix =
      item === INSTRUCTIONS
        ? `${addLines} Then run \`${restore}\` and \`dotrig install\`.`
        : covers('plugins', item)
          ? 'To have your version on every machine, commit it to a fork of the source, and `dotrig add` the fork.'
          : `To use your version instead of the source's, copy it to ${inKit(name)} with \`cp -RL\`, then run \`dotrig install\`.`;
    leaveBehind(scan, item, path, `your edit of ${item}, which is in a source's checkout`, fix);
  }
  for (const name of draft.list(join(owner.path, 'rules')).map((file) => `rules/${file}`)) {
    const path = join(owner.path, name);
    if (!isClaudePlace(name) || !isUsers(owner, path)) continue;
    const fix = `${addLines} Then delete this file and run \`dotrig enable instructions\`.`;
    leaveBehind(scan, INSTRUCTIONS, path, 'your edit of the instructions that dotrig installed', fix);
  }
}
