// What a project commits besides its instructions.
import { join } from 'node:path';
import { inConfigFile, isTable, type KeyPath, type Table, type Value, valueAt } from '../formats/config.ts';
import { json } from '../formats/json.ts';
import { byIgnoreFiles } from '../own-code/ignored.ts';
import { listedSubprojects } from './describe.ts';
import { SETTINGS_GROUP, type Site, writeInside } from './site.ts';
import { asTexts } from './stacks/stack.ts';
import { commandsOf } from './survey.ts';
import { readTemplate } from './templates.ts';

const RULE_LISTS = ['allow', 'ask', 'deny'];

/** In a rule `*` is a wildcard, and a substitution could run anything. */
const NOT_LITERAL = /[*$()]/;

function checkRules({ project: { survey } }: Site): string[] {
  const checks = [survey.root, ...listedSubprojects(survey)].flatMap(commandsOf).filter(({ isCheck }) => isCheck);
  return checks.filter(({ line }) => !NOT_LITERAL.test(line)).map(({ line }) => `Bash(${line})`);
}

/** Every value of a table that is not a table itself, with its path. */
function leavesOf(table: Table, above: KeyPath = []): [KeyPath, Value][] {
  return Object.entries(table).flatMap(([key, value]): [KeyPath, Value][] =>
    isTable(value) ? leavesOf(value, [...above, key]) : [[[...above, key], value]],
  );
}

export function planSettings(site: Site): void {
  const path = join(site.project.root, '.claude/settings.json');
  const template = readTemplate(site.templates, 'settings.json');
  const wanted = leavesOf(inConfigFile(template.path, () => json.parse(template.text)));
  wanted.unshift([['permissions', 'allow'], checkRules(site)]);
  const before = site.draft.readText(path) ?? '';
  const current = inConfigFile(path, () => json.parse(before));
  // A rule that the project has in any list was put there on purpose.
  const rules = new Set(RULE_LISTS.flatMap((list) => asTexts(valueAt(current, ['permissions', list]))));

  let text = before;
  const details: string[] = [];
  inConfigFile(path, () => {
    for (const [key, value] of wanted) {
      if (key[0] === 'permissions' && RULE_LISTS.includes(String(key[1]))) {
        for (const rule of asTexts(value)) {
          if (rules.has(rule)) continue;
          text = json.append(text, key, rule);
          rules.add(rule);
          details.push(`${key[1]} ${rule}`);
        }
      } else if (valueAt(current, key) === undefined) {
        text = json.set(text, key, value);
        details.push(`${key.join('.')} = ${JSON.stringify(value)}`);
      }
    }
  });
  if (text !== before) writeInside(site, path, text, { group: SETTINGS_GROUP, details });
}

export function planGitignore(site: Site): void {
  const { root, top } = site.project;
  const path = join(root, '.gitignore');
  const lines = readTemplate(site.templates, 'gitignore').text.trim().split('\n');
  const entries = lines.filter((line) => /^[^#]/.test(line));
  const before = site.draft.readText(path) ?? '';
  const present = before.split('\n').map((line) => line.trim().replace(/^!/, ''));
  const covered = byIgnoreFiles(top)(entries.map((entry) => join(root, entry)));
  const missing = entries.filter((entry) => !present.includes(entry) && !covered.has(join(root, entry)));
  if (missing.length === 0) return;

  const lineEnd = /\r?\n/.exec(before)?.[0] ?? '\n';
  const gap = before.trim() === '' ? '' : lineEnd.repeat(before.endsWith('\n') ? 1 : 2);
  const added = lines.filter((line) => missing.includes(line) || !entries.includes(line));
  writeInside(site, path, before + gap + added.join(lineEnd) + lineEnd, {
    group: SETTINGS_GROUP,
    details: [missing.join(', ')],
  });
}
