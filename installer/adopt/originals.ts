// Which of the user's files become links to the kit, and which stay as they are while the kit gets a copy.

import { fingerprint } from '../engine/tree.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { firstOf } from '../formats/printable.ts';
import { groupBy } from '../group-by.ts';
import { isChezmoi } from '../kit/chezmoi.ts';
import { subfoldersInUse } from '../kit/subfolders.ts';
import { contractHome, isInside } from '../paths.ts';
import { previousAt } from '../targets/client-folder.ts';
import type { KeptFile } from '../targets/record.ts';
import type { FileCandidate, Scan } from './candidates.ts';
import type { LocalFile } from './machine.ts';
import { climbsOut, missingDependencies } from './script-paths.ts';

const MOST_NAMED = 30;
const COPIED = 'So the original stays here, and the kit gets a copy.';

export interface Originals {
  /** The paths that will come from the kit, each with its place there. */
  adopts: Map<string, string>;
  kept: (Pick<LocalFile, 'owner' | 'path'> & KeptFile)[];
  findings: Finding[];
}

/** The command that makes this dotfiles folder the kit. Undefined if dotrig cannot read it as a kit. */
export function inPlaceCommand({ context, draft }: Scan, manager: string): 'adopt' | 'install --from' | undefined {
  const subfolders = subfoldersInUse(draft, manager);
  if (subfolders.length === 0 || isInside(manager, context.realHome)) return undefined;
  return subfolders.some((subfolder) => isChezmoi(subfolder) || subfolder === manager) ? 'install --from' : 'adopt';
}

/** The dotfiles folders that manage some of the candidates, each with the ids of those items. */
export function managersOf(scan: Scan, files: Iterable<FileCandidate>): Map<string, string[]> {
  const root = scan.draft.resolve(scan.root);
  const kept = [...files].flatMap(({ locals }) =>
    locals.map((local) => ({ id: local.id, manager: scan.managerOf(local) ?? root })),
  );
  const groups = groupBy(
    kept.filter(({ manager }) => !isInside(root, manager)),
    ({ manager }) => manager,
  );
  return new Map([...groups].map(([manager, some]) => [manager, [...new Set(some.map(({ id }) => id))]]));
}

function managerFinding(scan: Scan, manager: string, ids: readonly string[]): Finding {
  const shown = contractHome(scan.context.realHome, manager);
  const command = inPlaceCommand(scan, manager);
  const advice = command ? `You can use this folder as your kit, in place: \`dotrig ${command} ${shown}\`. ` : '';
  const message = `${advice}This machine keeps using the files in this folder, and the kit gets copies: ${firstOf(ids, MOST_NAMED)}.`;
  const fix = 'After you change one of them, run `dotrig adopt` again.';
  return finding('adopt-in-place', { path: manager }, message, fix);
}

/** Call it once the candidates are in the drafted kit. */
export function sortOriginals(scan: Scan, files: readonly FileCandidate[]): Originals {
  const { context } = scan;
  const findings = [...managersOf(scan, files)].map(([manager, ids]) => managerFinding(scan, manager, ids));
  const originals: Originals = { adopts: new Map(), kept: [], findings };
  for (const file of files.filter(({ content }) => content.get('')?.kind !== 'link')) {
    const missing = missingDependencies(scan, file).map((path) => contractHome(context.realHome, path));
    if (missing.length > 0) {
      const message = `It may need ${firstOf(missing, 8)}, which the kit lacks. ${COPIED}`;
      findings.push(
        finding(
          'adopt-left',
          { path: file.locals[0].path },
          message,
          'Copy what it needs to your other machines by hand.',
        ),
      );
    }
    const stays = missing.length > 0 || climbsOut(scan, file);
    if (stays && missing.length === 0 && !scan.managerOf(file.locals[0])) {
      const message = `It finds other files relative to its own path, which a link would change. ${COPIED}`;
      findings.push(
        finding(
          'adopt-left',
          { path: file.locals[0].path },
          message,
          'On your other machines, use `dotrig install --copy`, so that it has the same path there.',
        ),
      );
    }
    for (const local of file.locals) {
      const { id, owner, path, name } = local;
      const isDotrigs = previousAt(owner, path) !== undefined;
      if (scan.managerOf(local) === undefined && (!stays || isDotrigs)) originals.adopts.set(path, file.destination);
      else originals.kept.push({ owner, path, item: id, name, fingerprint: fingerprint(file.content) });
    }
  }
  return originals;
}
