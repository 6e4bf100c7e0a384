import { join } from 'node:path';
import { lineBreakAt } from '../formats/edit/text.ts';
import { byIgnoreFiles } from '../source-folders/ignored.ts';
import { type Planner, SETTINGS_GROUP, writeInside } from './planner.ts';
import { readTemplate } from './templates.ts';

/** Adds each entry of the template, unless the project already ignores that path or has negated the entry with `!`. */
export function planGitignore(planner: Planner): void {
  const { root, top } = planner.project;
  const path = join(root, '.gitignore');
  const lines = readTemplate(planner.templates, 'gitignore').text.trim().split('\n');
  const patternOf = (line: string): string => line.trim().replace(/^!/, '');
  const entries = lines.filter((line) => /^[^#]/.test(line));
  const before = planner.draft.readText(path) ?? '';
  const present = before.split('\n').map(patternOf);
  const covered = byIgnoreFiles(top)(entries.map((entry) => join(root, entry)));
  const missing = entries.filter((entry) => !present.includes(patternOf(entry)) && !covered.has(join(root, entry)));
  if (missing.length === 0) return;

  const lineEnd = lineBreakAt(before, 0);
  const gap = before.trim() === '' ? '' : lineEnd.repeat(before.endsWith('\n') ? 1 : 2);
  const added = lines.filter((line) => missing.includes(line) || !entries.includes(line));
  writeInside(planner, path, before + gap + added.join(lineEnd) + lineEnd, {
    group: SETTINGS_GROUP,
    details: [missing.join(', ')],
  });
}
