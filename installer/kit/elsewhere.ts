// Dotfiles often bring files together with a script of their own, which dotrig does not run. It names what the clients
// may lack for that.

import { ALL_CLIENTS, CLIENTS } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import { textAt } from '../engine/tree.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { findImports } from '../formats/imports.ts';
import { childPath, expandHome, within } from '../paths.ts';
import { plainName } from './chezmoi.ts';
import { NOT_FOR_A_HOME } from './halves.ts';
import type { Item, KitReading } from './items.ts';
import { isSkill, SKILLS } from './layout.ts';
import { leftOut } from './left-out.ts';

/** As deep as `config/agents/skills`. */
const DEEPEST = 3;

/** `halves` are all folders that could be one, and so are installed or named already. */
export function skillsElsewhere(reading: KitReading, halves: readonly string[], items: readonly Item[]): Finding[] {
  const { draft, root } = reading;
  const isInHalf = within(halves);
  const search = (folder: string, depth: number): string[] =>
    draft.list(folder).flatMap((name) => {
      const path = childPath(folder, name);
      const isSkills = plainName(name) === SKILLS.part;
      if ((!isSkills && depth === DEEPEST) || name === '.git' || NOT_FOR_A_HOME.test(name)) return [];
      if (isInHalf(path) || draft.stat(path).kind !== 'folder') return [];
      return isSkills && skillsIn(path).length > 0 ? [path] : depth < DEEPEST ? search(path, depth + 1) : [];
    });
  const skillsIn = (folder: string): string[] =>
    draft
      .list(folder)
      .map((name) => childPath(folder, name))
      .filter((path) => draft.stat(path).kind === 'folder' && isSkill(draft, path));
  const installed = new Set(items.flatMap(({ part, source }) => (part === 'skills' ? draft.resolve(source) : [])));
  const folders = search(root, 1).filter((folder) => skillsIn(folder).some((path) => !installed.has(path)));
  const fix = "If the clients should have one, put a link to it in the skills/ of Claude Code's half.";
  return leftOut(reading, "skills that lie outside the clients' halves", folders, fix);
}

/** Imports from home that nothing answers. What is in a client's folder may be about to be installed. */
export function absentImports(context: Context, { draft }: KitReading, items: readonly Item[]): Finding[] {
  const isInClient = within(
    ALL_CLIENTS.flatMap((client) => [client.folder(context), client.sharedFolder?.(context) ?? []].flat()),
  );
  return items
    .filter(({ client, part }) => CLIENTS[client].expandsImports && ['instructions', 'rules'].includes(part))
    .flatMap(({ client, source }) => {
      const text = textAt(draft, source);
      const absent = (text.includes('@~/') ? findImports(text) : [])
        .map(({ path }) => path)
        .filter((path) => path.startsWith('~/') && !isInClient(expandHome(context.home, path)))
        .filter((path) => draft.kindOf(expandHome(context.home, path)) === 'absent');
      if (absent.length === 0) return [];
      const message = `It imports ${absent.join(', ')}, which this machine lacks, so ${CLIENTS[client].title} goes without that text.`;
      const fix = 'Put that in place, or move it beside this file and import it by its name.';
      return finding('kit-not-taken', { path: source }, message, fix);
    });
}
