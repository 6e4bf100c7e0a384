import { CLAUDE_TOOLS, RETIRED_TOOLS } from '../../clients/claude/names.ts';
import { parseRule } from '../../clients/claude/rules.ts';
import type { Definition } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { nearMiss, quoted } from '../../findings/wording.ts';
import { placeOfKey } from '../markdown.ts';
import { checkModel } from './models.ts';

/** Splits at commas and spaces, but not inside parentheses. */
export function toolList(value: unknown): string[] {
  const texts = [value].flat().filter((item) => typeof item === 'string');
  return texts.flatMap((text) => text.match(/(?:[^\s,(]|\((?:[^()]|\([^()]*\))*\)?)+/g) ?? []);
}

/** Returns the entries that name a tool. */
export function* checkToolList(file: Definition, key: string): Check<string[]> {
  const entries = toolList(file.fields[key]);
  const tools = entries.map((entry) => parseRule(entry).tool);
  const exists = (tool: string): boolean => tool === '*' || tool.startsWith('mcp__') || CLAUDE_TOOLS.includes(tool);
  for (const tool of new Set(tools.filter((name) => !exists(name)))) {
    const successor = RETIRED_TOOLS.get(tool);
    const meant = successor ?? nearMiss(tool, CLAUDE_TOOLS);
    const fix = meant && !tools.includes(meant) ? `Write \`${meant}\`.` : 'Remove it.';
    const losesEditing = successor === 'Edit' && !tools.includes(successor);
    const code = successor && !losesEditing ? 'tool-retired' : 'tool-unknown';
    const message = `${quoted(tool)} is ${successor ? 'retired' : 'not a tool'}, so Claude Code drops it from \`${key}\`.`;
    yield finding(code, placeOfKey(file, key), message, fix);
  }
  return tools.filter(exists);
}

export function* checkModelField(file: Definition, ownEndpoint: boolean): Check {
  const { model } = file.fields;
  if (typeof model !== 'string' || model.toLowerCase() === 'inherit') return;
  yield* checkModel(model, () => placeOfKey(file, 'model'), ownEndpoint);
}
