// The project's `.claude/settings.json`.
import { join } from 'node:path';
import { overrules } from '../clients/claude/permissions/containment.ts';
import { type PermissionRule, rulesIn } from '../clients/claude/rules.ts';
import { RULE_LISTS, type RuleList } from '../clients/claude/schema.ts';
import { CLAUDE_SETTINGS_FILE, PROJECT_FOLDERS } from '../clients/files.ts';
import { layerOf } from '../clients/layer.ts';
import type { Start } from '../clients/start.ts';
import type { SettingChange } from '../engine/plan.ts';
import { inConfigFile, leavesOf, textsOf, valueAt } from '../formats/config.ts';
import { json } from '../formats/json.ts';
import { settingAdded } from '../targets/setting-change.ts';
import { allowedLines } from './allow-rules.ts';
import { type Planner, SETTINGS_GROUP, writeInside } from './planner.ts';
import { readTemplate } from './templates.ts';

/**
 * Deny beats ask, and ask beats allow. A wider rule makes a new rule unnecessary only if it is in one of these lists.
 */
const AT_LEAST_AS_STRICT: Record<RuleList, readonly RuleList[]> = {
  allow: ['allow', 'ask', 'deny'],
  ask: ['ask', 'deny'],
  deny: ['deny'],
};

const EXCEPTION = /^\w+\(!/;

/** If the project has the very same rule in any list, that was a deliberate choice, and it stays. */
function isCovered(start: Start, rule: PermissionRule, existing: readonly PermissionRule[]): boolean {
  if (existing.some(({ text }) => text === rule.text)) return true;
  const wider = existing.filter(({ list, problem }) => !problem && AT_LEAST_AS_STRICT[rule.list].includes(list));
  return wider.some((other) => overrules(start, rule)(other));
}

export function planSettings(planner: Planner): void {
  const { root, start, scan } = planner.project;
  const path = join(root, PROJECT_FOLDERS.claude, CLAUDE_SETTINGS_FILE);
  const template = readTemplate(planner.templates, 'settings.json');
  const wanted = leavesOf(inConfigFile(template.path, () => json.parse(template.text)));
  wanted.unshift([['permissions', 'allow'], allowedLines(scan).map((line) => `Bash(${line})`)]);
  const before = planner.draft.readText(path) ?? '';
  const current = inConfigFile(path, () => json.parse(before));
  const layer = layerOf({
    kind: 'claude-settings',
    level: 'project',
    path,
    text: before,
    data: current,
    at: () => ({ path }),
  });
  const existing = rulesIn(layer);

  let text = before;
  const added = new Set<string>();
  const details: SettingChange[] = [];
  inConfigFile(path, () => {
    for (const [key, value] of wanted) {
      const list = RULE_LISTS.find((name) => key[0] === 'permissions' && name === key[1]);
      if (list) {
        for (const [index, rule] of textsOf(value).entries()) {
          // An exception applies to every rule above it, so it is added only together with the rule that it was written
          // for.
          if (EXCEPTION.test(rule) && !added.has(textsOf(value)[index - 1] ?? '')) continue;
          if (added.has(rule) || isCovered(start, { layer, list, path: key, text: rule }, existing)) continue;
          text = json.append(text, key, rule);
          added.add(rule);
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
