// A hook's `if` holds one permission rule, whose pattern is read as that of a deny rule is.

import { TOOL_EVENTS } from '../../clients/claude/hooks.ts';
import { PATH_RULE_TOOL } from '../../clients/claude/names.ts';
import { deadRule } from '../../clients/claude/permissions/dead-rules.ts';
import { joinsRules, parseRule, ruleProblem } from '../../clients/claude/rules.ts';
import type { Hook } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { DEAD_RULES } from './dead-rules.ts';
import { describeRuleProblem } from './rule-syntax.ts';

const ONE_RULE = 'Write one permission rule, such as `Bash(git *)`, and add a separate hook for each further rule.';

function whyNeverMet(event: string, text: string): [reason: string, fix: string] | undefined {
  if (!TOOL_EVENTS.includes(event)) return [`${event} is not a tool event`, 'Remove `if`.'];
  const problem = ruleProblem(text, 'deny');
  if (problem) return describeRuleProblem(text, problem);
  if (joinsRules(text)) return ['Claude Code reads the whole text as one rule', ONE_RULE];
  const { tool } = parseRule(text);
  if (!/^[\w-]+(?:__\*)?$/.test(tool)) return ['it does not start with the name of one tool', ONE_RULE];
  // Here a tool such as Write takes a path too.
  const dead = deadRule({ text: text.replace(tool, PATH_RULE_TOOL.get(tool) ?? tool), list: 'deny' });
  return dead && DEAD_RULES[dead.why];
}

export function* checkCondition({ file, event, handler, path }: Hook): Check {
  const never = typeof handler.if === 'string' && handler.if !== '' && whyNeverMet(event, handler.if);
  if (!never) return;
  const message = `The \`if\` condition is never met, because ${never[0]}. So the hook does not run for the calls that you meant.`;
  yield finding('hook-never-matches', file.at([...path, 'if']), message, never[1]);
}
