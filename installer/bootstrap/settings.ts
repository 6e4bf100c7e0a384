// The project's `.claude/settings.json`.
import { join } from 'node:path';
import { RULE_LISTS } from '../clients/claude/schema.ts';
import type { SettingChange } from '../engine/plan.ts';
import { inConfigFile, leavesOf, textsOf, valueAt } from '../formats/config.ts';
import { json } from '../formats/json.ts';
import { settingAdded } from '../targets/setting-change.ts';
import { listedSubprojects } from './describe.ts';
import { type Planner, SETTINGS_GROUP, writeInside } from './planner.ts';
import { commandsOf } from './survey.ts';
import { readTemplate } from './templates.ts';

/** In a rule `*` is a wildcard, and a substitution could run anything. */
const NOT_LITERAL = /[*$()]/;

function checkRules({ project: { survey } }: Planner): string[] {
  const checks = [survey.root, ...listedSubprojects(survey)].flatMap(commandsOf).filter(({ isCheck }) => isCheck);
  return checks.filter(({ line }) => !NOT_LITERAL.test(line)).map(({ line }) => `Bash(${line})`);
}

export function planSettings(planner: Planner): void {
  const path = join(planner.project.root, '.claude/settings.json');
  const template = readTemplate(planner.templates, 'settings.json');
  const wanted = leavesOf(inConfigFile(template.path, () => json.parse(template.text)));
  wanted.unshift([['permissions', 'allow'], checkRules(planner)]);
  const before = planner.draft.readText(path) ?? '';
  const current = inConfigFile(path, () => json.parse(before));
  // A rule that the project has in any list was put there on purpose.
  const rules = new Set(RULE_LISTS.flatMap((list) => textsOf(valueAt(current, ['permissions', list]))));

  let text = before;
  const details: SettingChange[] = [];
  inConfigFile(path, () => {
    for (const [key, value] of wanted) {
      if (key[0] === 'permissions' && RULE_LISTS.some((list) => list === key[1])) {
        for (const rule of textsOf(value)) {
          if (rules.has(rule)) continue;
          text = json.append(text, key, rule);
          rules.add(rule);
          details.push(settingAdded({ kind: 'rule', key: key.map(String), value: rule }));
        }
      } else if (valueAt(current, key) === undefined) {
        text = json.set(text, key, value);
        details.push(settingAdded({ kind: 'key', key: key.map(String), value }));
      }
    }
  });
  if (text !== before) writeInside(planner, path, text, { group: SETTINGS_GROUP, details });
}
