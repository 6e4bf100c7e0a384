// Findings for the instructions that, even after `bootstrap`, reach only one of the clients.
import { join, relative } from 'node:path';
import { RULES_FOLDER } from '../clients/claude/memory.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { findImports } from '../formats/imports.ts';
import { grouped } from '../formats/printable.ts';
import { tellsToRead } from '../memory/findings/codex.ts';
import { importTarget } from '../memory/visit.ts';
import { bytesLeftIn } from './codex-limit.ts';
import { imports, type Pair } from './pair.ts';
import type { Planner } from './planner.ts';

const MOVE_OR_MENTION =
  'If Codex needs that text, move it into AGENTS.md, or add a sentence there that tells Codex to read the file.';

function unexpandedImports(planner: Planner, { agents }: Pair, text: string): Finding[] {
  const { draft, project } = planner;
  const real = draft.resolve(agents);
  const lines = text.split('\n');
  const lost = findImports(text).filter(({ path, line }) => {
    if (tellsToRead(lines[line - 1])) return false;
    const target = draft.resolve(importTarget(project.start.context.home, real, path));
    return target !== real && draft.stat(target).kind === 'file';
  });
  if (lost.length === 0) return [];
  const message = `Codex does not expand imports, so it will not get ${lost.map(({ path }) => `@${path}`).join(', ')}.`;
  return [finding('codex-import-unexpanded', { path: agents, line: lost[0]?.line }, message, MOVE_OR_MENTION)];
}

function cutText(planner: Planner, { folder, agents }: Pair, size: number): Finding[] {
  const room = Math.max(0, bytesLeftIn(planner, folder));
  if (size <= room) return [];
  const message = `Codex gets only ${grouped(room)} of this file's ${grouped(size)} bytes.`;
  return [
    finding('codex-memory-cut', { path: agents }, message, 'Shorten this file, or the AGENTS.md files above it.'),
  ];
}

function claudeOnly(planner: Planner, { folder, claude, agents, extras }: Pair): Finding[] {
  const oneClient = (path: string, message: string, fix = MOVE_OR_MENTION): Finding =>
    finding('memory-one-client', { path }, message, fix);
  const findings = extras.map((path) => oneClient(path, 'Codex does not read this file, and it was not merged.'));

  const rules = join(folder, RULES_FOLDER);
  if (planner.draft.list(rules).some((name) => !name.startsWith('.'))) {
    findings.push(oneClient(rules, 'These rules will not reach Codex, which reads only AGENTS.md.'));
  }
  const override = join(folder, 'AGENTS.override.md');
  if (planner.draft.content(override)) {
    const message = 'Codex reads this file instead of AGENTS.md, and Claude Code does not read it.';
    findings.push(oneClient(override, message, 'If that is not intended, move its text into CLAUDE.md and remove it.'));
  }
  const lines =
    planner.draft
      .content(claude)
      ?.toString()
      .trim()
      .split(/\s*\n\s*/) ?? [];
  if (
    lines.length > 1 &&
    planner.draft.resolve(claude) !== planner.draft.resolve(agents) &&
    imports(planner, claude, agents)
  ) {
    const message = `This file imports ${relative(folder, agents)}, so dotrig leaves it as it is. Its other lines will not reach Codex.`;
    findings.push(oneClient(claude, message));
  }
  return findings;
}

export function codexGaps(planner: Planner, pair: Pair): Finding[] {
  const content = planner.draft.content(pair.agents) ?? Buffer.alloc(0);
  return [
    ...unexpandedImports(planner, pair, content.toString()),
    ...cutText(planner, pair, content.length),
    ...claudeOnly(planner, pair),
  ];
}
