// The parts of a call to any of Claude Code's tools.

import { names } from '../../shape.ts';
import type { Start } from '../../start.ts';
import type { CallPart, Fallback, ToolCall } from '../../tool-calls.ts';
import type { ClaudeConfig } from '../client.ts';
import { draftRule, type PermissionRule, parseRule } from '../rules.ts';
import { bashParts } from './bash.ts';
import { coversFile, isProtected, namedFile } from './paths.ts';
import { isWholeTool, matchesDomain, matchesSkill, namesTool } from './patterns.ts';

type Part = CallPart<PermissionRule>;

export const WRITING_TOOLS = names('Edit Write NotebookEdit');
export const FILE_TOOLS = [...names('Read Grep Glob'), ...WRITING_TOOLS];

function filePart(start: Start, claude: ClaudeConfig, call: ToolCall): Part {
  const writes = WRITING_TOOLS.includes(call.tool);
  const file = namedFile(start, claude, call.input);
  const inside = writes ? 'edit' : 'free';
  const isAsked = writes && file.spellings.some(isProtected);
  const covers: Part['covers'] = (rule) => {
    const { tool, content } = parseRule(rule.text);
    if (rule.list === 'allow' && isAsked) return false;
    // What may not be read may not be written, and what may be edited may be read.
    const across = writes ? rule.list === 'deny' && tool === 'Read' : rule.list === 'allow' && tool === 'Edit';
    if (!isWholeTool(content)) return (across || tool === (writes ? 'Edit' : 'Read')) && coversFile(start, rule, file);
    if (content === '*' && rule.list === 'allow' && !file.isInWorkingFolder) return false;
    return namesTool(tool, call.tool) || (writes && across);
  };
  const place = file.isInWorkingFolder ? inside : 'outside';
  return {
    kind: writes ? 'write' : 'read',
    text: file.path,
    covers,
    fallback: isAsked ? 'protected' : place,
    narrowest: draftRule(start, `${writes ? 'Edit' : 'Read'}(${file.pattern})`),
  };
}

interface NamedInput {
  /** What a rule for this input alone holds. */
  content(input: string): string;
  matches(content: string, input: string): boolean;
  fallback: Fallback;
}

/** Takes an address, a host, or `domain:HOST` as in a rule. */
export function hostOf(input: string): string | undefined {
  const address = input.includes('://') ? input : `https://${input.replace(/^domain:/, '')}`;
  return (URL.canParse(address) && new URL(address).hostname) || undefined;
}

const AGENT: NamedInput = { content: String, matches: (content, input) => content === input, fallback: 'free' };

/** The tools whose rules can name an input that is no command and no path. */
export const NAMED_INPUTS = new Map<string, NamedInput>([
  ['Agent', AGENT],
  ['Task', AGENT],
  ['Skill', { content: String, matches: matchesSkill, fallback: 'client-decides' }],
  [
    'WebFetch',
    {
      content: (input) => `domain:${hostOf(input)}`,
      matches: (content, input) => matchesDomain(content, hostOf(input) ?? ''),
      // The client fetches some documentation sites unasked.
      fallback: 'client-decides',
    },
  ],
]);

export function claudeParts(start: Start, claude: ClaudeConfig, call: ToolCall): Part[] {
  const { tool, input } = call;
  if (tool === 'Bash') return bashParts(start, claude, input);
  if (FILE_TOOLS.includes(tool)) return [filePart(start, claude, call)];
  const named = NAMED_INPUTS.get(tool);
  const covers: Part['covers'] = ({ text }) => {
    const { tool: name, content } = parseRule(text);
    return namesTool(name, tool) && (isWholeTool(content) || (named?.matches(content, input) ?? false));
  };
  const fallback =
    named?.fallback ?? (tool.startsWith('mcp__') || tool === 'WebSearch' ? 'needs-approval' : 'client-decides');
  const narrowest = named ? `${tool}(${named.content(input)})` : tool;
  return [{ kind: 'call', text: input || tool, covers, fallback, narrowest: draftRule(start, narrowest) }];
}
