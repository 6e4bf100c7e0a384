import { openView } from '../disk/view.ts';
import { untilWorkLimit } from '../disk/work.ts';
import { startPass, type Visit, visitFile } from '../memory/visit.ts';
import { isInside } from '../paths.ts';
import type { Planner } from './planner.ts';

/** The files of the repository that Claude Code would import along with this one, as they are on disk now. */
export function importedBy({ project, draft }: Planner, path: string): Visit[] {
  const pass = startPass({
    disk: openView({ limited: true }),
    home: project.start.context.home,
    admits: (real) => isInside(project.top, real),
    excludes: () => false,
  });
  untilWorkLimit(() => visitFile(pass, draft.resolve(path), { source: 'project', tree: 'memory' }));
  return pass.visits.filter(({ depth, entry }) => depth > 0 && entry.kind === 'file');
}
