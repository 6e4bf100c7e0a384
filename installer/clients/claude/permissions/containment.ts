// Whether one rule covers all that another does. The narrower rule becomes a sample call, with a control character for
// each wildcard. Only a wildcard in the wider rule can match that character.

import { join } from 'node:path';
import type { Start } from '../../start.ts';
import { PATH_TOOLS, type PermissionRule, parseRule } from '../rules.ts';
import { anchored, matchesPath } from './paths.ts';
import {
  commandPattern,
  isWholeTool,
  matchesCommand,
  matchesDomain,
  matchesSkill,
  namesTool,
  wildcardsOf,
} from './patterns.ts';

const MARK = '\u0001';

type Test = (wider: PermissionRule, content: string) => boolean;

function commandTest(content: string): Test {
  const samples = wildcardsOf(commandPattern(content)).map((one) =>
    one.replace(/\\?\*/g, (star) => (star === '*' ? MARK : '*')),
  );
  return (_wider, other) => {
    const pattern = commandPattern(other);
    return samples.every((sample) => matchesCommand(pattern, sample));
  };
}

function pathTest(start: Start, rule: PermissionRule, content: string): Test {
  const { base, pattern } = anchored(start, rule, content);
  const atAnyDepth = pattern.slice(0, -1).includes('/') ? pattern : `**/${pattern}`;
  const sample = (depth: string): string => join(base, atAnyDepth.replaceAll('**', depth).replace(/[*?]/g, MARK));
  const samples = [sample(MARK), sample(`${MARK}/${MARK}/${MARK}`)];
  return (wider) => !/^!|\[/.test(content) && samples.every((path) => matchesPath(start, wider, path));
}

function contentTest(start: Start, rule: PermissionRule, tool: string, content: string): Test {
  if (tool === 'Bash') return commandTest(content);
  if (PATH_TOOLS.includes(tool)) return pathTest(start, rule, content);
  if (tool === 'Skill') return (_wider, other) => matchesSkill(other, content.replace(/[: ]\*$/, MARK));
  if (tool !== 'WebFetch') return (_wider, other) => other === content;
  const host = content.slice('domain:'.length).replaceAll('*', MARK);
  return (_wider, other) => matchesDomain(other, host);
}

/** Returns a test for whether a deny or ask rule covers every call that this allow rule covers. */
export function overrules(start: Start, rule: PermissionRule): (wider: PermissionRule) => boolean {
  const { tool, content } = parseRule(rule.text);
  const test = isWholeTool(content) ? undefined : contentTest(start, rule, tool, content);
  // `mcp__SERVER` is the same as `mcp__SERVER__*`.
  const name = (/^mcp__(?!.*__)/.test(tool) ? `${tool}__*` : tool).replaceAll('*', MARK);
  return (wider) => {
    const other = parseRule(wider.text);
    // A bare `Edit` does not stop the Write tool, which a path in an Edit rule allows.
    if (isWholeTool(other.content)) return namesTool(other.tool, name) && !(other.tool === 'Edit' && test);
    const stopsWrites = tool === 'Edit' && other.tool === 'Read' && wider.list === 'deny';
    return (other.tool === tool || stopsWrites) && (test?.(wider, other.content) ?? false);
  };
}
