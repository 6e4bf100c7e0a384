// What the user asks about: a setting, or a tool call.

import { CLAUDE_TOOLS, RETIRED_TOOLS } from '../clients/claude/names.ts';
import { FILE_TOOLS, hostOf, NAMED_INPUTS } from '../clients/claude/permissions/calls.ts';
import { PATH_TOOLS } from '../clients/claude/rules.ts';
import type { ToolCall } from '../clients/tool-calls.ts';
import { UsageError } from '../errors.ts';
import { nearMiss, quoted, respelling } from '../findings/wording.ts';
import type { KeyPath } from '../formats/config.ts';
import { grouped } from '../formats/printable.ts';

type Question = { key: KeyPath } | { call: ToolCall };

const MAX_LENGTH = 65_536;
const MAX_DEPTH = 32;
const EXAMPLES = "Give a key such as `permissions.defaultMode`, or a call in quotes such as 'Bash(npm test)'.";
const KEY_STEP = /(?:^|\.)(?:"([^"]*)"|'([^']*)'|([^.[\]"'\s=]+))|\[(\d+)\]/gy;

/** What people type in place of a call, with the tool that takes it. */
const BARE_INPUTS: [RegExp, tool: string][] = [
  [/^https?:\/\/\S+$/, 'WebFetch'],
  [/^\/[\w:-]+$/, 'Skill'],
  [/^(?:[.~]|[\w-]*\/)\S*$/, 'Read'],
  [/^[\w./-]+ [^=]/, 'Bash'],
];

function readKey(text: string): KeyPath {
  const steps = [...text.matchAll(KEY_STEP)];
  const tool = BARE_INPUTS.find(([pattern]) => pattern.test(text))?.[1];
  if (tool || steps.map(([step]) => step).join('') !== text || steps.length > MAX_DEPTH) {
    const assigned = /^([\w.-]+) ?=/.exec(text)?.[1];
    const next = assigned ? `\`explain\` does not set values. Give only the key, ${quoted(assigned)}.` : EXAMPLES;
    // The value of an assignment may be a secret that `redact` would not recognise.
    const problem = `${quoted(assigned ? `${assigned}=…` : text)} is neither a key nor a call`;
    throw new UsageError(problem, tool ? `To ask about a call, write ${quoted(`'${tool}(${text})'`)}.` : next);
  }
  return steps.map(([, double, single, bare, index]) => double ?? single ?? bare ?? Number(index));
}

function checkTool(tool: string): void {
  if (CLAUDE_TOOLS.includes(tool) || /^mcp__[\w-]+?__[\w-]+$/.test(tool)) return;
  if (tool.startsWith('mcp__')) {
    throw new UsageError(`${quoted(tool)} is not the name of one MCP tool`, 'Write it as `mcp__SERVER__TOOL`.');
  }
  const meant = RETIRED_TOOLS.get(tool) ?? nearMiss(tool, CLAUDE_TOOLS);
  const next = meant ? `Write \`${meant}\`.` : 'The usual ones are Bash, Read, Edit, Write, WebFetch, Skill and Agent.';
  throw new UsageError(`there is no tool ${quoted(tool)}`, next);
}

function exampleInput(tool: string): string | undefined {
  if (tool === 'Bash') return 'npm test';
  if (tool === 'WebFetch') return 'https://example.com';
  if (NAMED_INPUTS.has(tool)) return 'NAME';
  return FILE_TOOLS.includes(tool) ? 'src/app.ts' : undefined;
}

/** Each level of nesting repeats the text inside it, so deep nesting makes the answer slow and huge. */
function isTooDeep(command: string): boolean {
  let depth = 0;
  return (command.match(/[(){}]/g) ?? []).some((bracket) => (depth += '({'.includes(bracket) ? 1 : -1) > MAX_DEPTH);
}

function readCall(text: string): ToolCall {
  const [, tool = '', input = '', end] = /^([^(]*)(?:\(([\s\S]*?)(\)?))?$/.exec(text) ?? [];
  checkTool(tool);
  if (end === '') throw new UsageError('the call does not end with a closing parenthesis', EXAMPLES);
  const example = exampleInput(tool);
  // No rule looks at the input of any other tool.
  if (example === undefined) return { tool, input: '' };
  const next = `Write it as '${tool}(${example})', with the quotes.`;
  if (input.trim() === '') throw new UsageError(`the ${tool} call has no input`, next);
  if (tool === 'Bash' ? input.endsWith(':*') : PATH_TOOLS.includes(tool) && /(?<!\\)\*/.test(input)) {
    const one = tool === 'Bash' ? input.slice(0, -2) : example;
    throw new UsageError(
      'this is a rule, and `explain` takes one call',
      `Ask about a call, such as ${quoted(`'${tool}(${one})'`)}.`,
    );
  }
  if (tool === 'Bash' && isTooDeep(input))
    throw new UsageError('the command is nested too deeply', 'Ask about a part of it.');
  if (tool === 'WebFetch' && !hostOf(input.trim()))
    throw new UsageError(`${quoted(input)} is not a URL or a host name`, next);
  return { tool, input: input.trim() };
}

/** Tools start with a capital or with `mcp__`, and no key does. */
export function readQuestion(given: string): Question {
  const text = given.trim();
  if (text === '') throw new UsageError('there is nothing to explain', EXAMPLES);
  if (text.length > MAX_LENGTH) {
    throw new UsageError(`the question is longer than ${grouped(MAX_LENGTH)} characters`, 'Ask about a part of it.');
  }
  if (/^[A-Z][A-Z\d_]+$/.test(text) && !respelling(text, CLAUDE_TOOLS)) return { key: ['env', text] };
  return /^(?:[A-Z]\w*$|mcp__|[\w ]*\()/.test(text) ? { call: readCall(text) } : { key: readKey(text) };
}
