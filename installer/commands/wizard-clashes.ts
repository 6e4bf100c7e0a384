// The wizard's questions about the user's own files, where the kit has a file of the same name.

import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { readContent, textOfTree } from '../engine/tree.ts';
import { grouped } from '../formats/printable.ts';
import { groupBy } from '../group-by.ts';
import type { Clash } from '../targets/decision.ts';
import { renderDiff } from '../ui/diff.ts';
import { pick } from '../ui/picker.ts';
import { select } from '../ui/prompts.ts';
import { shownPath } from '../ui/text.ts';

const MOST_ONE_BY_ONE = 3;
const BACKED_UP = 'yours is backed up, and uninstall restores it';

function showDifference(context: Context, draft: Draft, { path, offered }: Clash): void {
  context.print(renderDiff(context, textOfTree(readContent(draft, path)), textOfTree(offered)));
}

async function askAboutOne(context: Context, draft: Draft, clash: Clash): Promise<boolean> {
  for (;;) {
    const answer = await select(context, `You have your own ${shownPath(context, clash.path)}`, [
      { value: 'keep', label: 'Keep mine' },
      { value: 'diff', label: 'Show the difference' },
      { value: 'replace', label: "Take the kit's", hint: BACKED_UP },
    ]);
    if (answer !== 'diff') return answer === 'replace';
    showDifference(context, draft, clash);
  }
}

async function askAboutMany(context: Context, draft: Draft, clashes: readonly Clash[]): Promise<string[]> {
  const paths = clashes.map(({ path }) => path);
  for (;;) {
    const answer = await select(context, `You have your own version of ${grouped(paths.length)} items`, [
      { value: 'keep', label: 'Keep all of mine' },
      { value: 'choose', label: 'Choose from a list' },
      { value: 'diff', label: 'Show the differences' },
      { value: 'replace', label: "Take the kit's for all", hint: BACKED_UP },
    ]);
    if (answer === 'choose') {
      const choices = paths.map((path) => ({ value: path, label: shownPath(context, path) }));
      return pick(context, "Which to replace with the kit's", choices, []);
    }
    if (answer !== 'diff') return answer === 'replace' ? paths : [];
    for (const clash of clashes) {
      context.print(`  ${shownPath(context, clash.path)}`);
      showDifference(context, draft, clash);
    }
  }
}

/** Returns the paths at which the user wants the kit's file instead of their own. */
export async function askClashes(context: Context, draft: Draft, all: readonly Clash[]): Promise<Set<string>> {
  const clashes = [...groupBy(all, ({ path }) => path).values()].map(([first]) => first);
  if (clashes.length > MOST_ONE_BY_ONE) return new Set(await askAboutMany(context, draft, clashes));
  const replaced = new Set<string>();
  for (const clash of clashes) if (await askAboutOne(context, draft, clash)) replaced.add(clash.path);
  return replaced;
}
