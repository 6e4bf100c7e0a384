// What goes wrong with the instructions only when a client starts in a subfolder.
import { RULES_FOLDER } from '../../clients/claude/memory.ts';
import type { Setup } from '../../clients/setup.ts';
import { distinctFindings, type Finding, finding } from '../../findings/finding.ts';
import { isInside } from '../../paths.ts';
import { unlessAwaitingSetUp } from '../awaits-setup.ts';
import { claudeMemory } from '../claude.ts';
import { codexMemory } from '../codex.ts';
import { isLoaded, type Visit } from '../visit.ts';
import { codexFindings } from './codex.ts';
import { unseenByCodex } from './one-client.ts';

const APPROVE = 'approve outside imports when Claude Code asks';

/** Only a note: the client works this way, and the usual layouts cannot avoid it. */
function lostFinding({ path, importer }: Visit): Finding {
  const code = 'memory-lost-in-subfolder';
  if (!importer) {
    const rules = path.slice(0, path.lastIndexOf(RULES_FOLDER) + RULES_FOLDER.length);
    const message = 'Started in a subfolder, Claude Code skips the rules here that link outside that folder.';
    return finding(code, { path: rules }, message, `Start Claude Code in a parent folder, or ${APPROVE}.`);
  }
  const { visit, mention } = importer;
  const message = `Started in a subfolder, Claude Code drops @${mention.path}, which lies outside that folder.`;
  const fix = `Start Claude Code in a parent folder, ${APPROVE}, or use a link in place of the import.`;
  return finding(code, { path: visit.path, line: mention.line }, message, fix);
}

/** `top` is the folder from which this start was reached. */
export function subfolderFindings(start: Setup, top: string): Finding[] {
  const here = { start, claude: claudeMemory(start), codex: codexMemory(start) };
  const isLostHere = ({ outcome, entry }: Visit): boolean =>
    outcome === 'outside' && entry.real !== undefined && isInside(top, entry.real);
  // If the project has no instructions for Codex at all, the note at its root is enough.
  const servesCodex = here.codex.visits.some(isLoaded);
  return [
    ...codexFindings(here).map((found) => unlessAwaitingSetUp(start, found)),
    ...(servesCodex ? unseenByCodex(here) : []),
    ...distinctFindings(here.claude.visits.filter(isLostHere).map(lostFinding), ({ path }) => path),
  ].filter(({ path }) => isInside(start.root, path));
}
