// Which of a project's folders `bootstrap` sets up.
import { openView } from '../disk/view.ts';
import { untilWorkLimit } from '../disk/work.ts';
import { claudeMemory } from '../memory/claude.ts';
import { pointerTest } from '../memory/findings/pointers.ts';
import { nestedMemory } from '../memory/nested.ts';
import { once } from '../once.ts';
import { isSkipped } from '../source-folders/folders.ts';
import { shippedTest } from '../source-folders/shipped.ts';
import { hasClaudeFileAbove } from './instruction-drift.ts';
import { pairIn } from './pair.ts';
import { exists, type Planner } from './planner.ts';

export interface Folders {
  own: string[];
  /** Folders whose instruction files are examples, fixtures or assets, and not meant for work on the project. */
  shipped: string[];
  /** The folders in `own` that have only an AGENTS.md, which the instructions above tell Claude Code to read. */
  pointedAt: string[];
}

export function sortFolders(planner: Planner): Folders {
  const { start, root, config, budget, folders } = planner.project;
  const isShipped = shippedTest(openView(), root);
  const isPointedAt = once(() =>
    untilWorkLimit(() => {
      const claude = claudeMemory(start);
      return pointerTest({ start, claude, nested: nestedMemory(start, claude, budget) });
    }),
  );
  const sorted: Folders = { own: [], shipped: [], pointedAt: [] };
  for (const folder of folders.filter((one) => one === root || !isSkipped(config, one))) {
    const { claude, agents } = pairIn(planner, folder);
    // Copies that an earlier run made are kept in step wherever they stand.
    if ([claude, agents].some(isShipped) && !config.copies.has(agents)) {
      sorted.shipped.push(folder);
      continue;
    }
    sorted.own.push(folder);
    const isHidden =
      folder !== root && exists(planner, agents) && !exists(planner, claude) && hasClaudeFileAbove(planner, folder);
    if (isHidden && isPointedAt()?.(agents)) sorted.pointedAt.push(folder);
  }
  return sorted;
}
