// Rules that Claude Code accepts, and that cannot match what they look like.

import { names } from '../../shape.ts';
import { PATH_TOOLS, type PermissionRule, parseRule } from '../rules.ts';
import type { RuleList } from '../schema.ts';
import { commandPattern } from './patterns.ts';

export type DeadReason =
  | 'inner-prefix'
  | 'star-in-prefix'
  | 'space-before-prefix'
  | 'colon-for-space'
  | 'several-commands'
  | 'redirection'
  | 'regular-expression'
  | 'padded'
  | 'not-a-host'
  | 'mcp-name'
  | 'skill-wildcard'
  | 'parent-folder'
  | 'braces'
  | 'variable'
  | 'field-name';

export interface DeadRule {
  why: DeadReason;
  /** The rule as it was meant, where there can be no doubt. */
  meant?: string;
}

/** After these, a word with a colon is the name of a task, as in `npm run test:* --watch`. */
const TASK_RUNNERS =
  /(?:^|[ /])(?:run|run-script|task|rake|rails|artisan|console|gradlew?|mvnw?|make|just|nx|turbo|sbt)$/;
const SCRIPT_RUNNERS = names('yarn pnpm bun composer');
const NOT_SCRIPTS = names('add install remove publish exec dlx run');
/** To these, a star is likely the shell's own, which a rule may well name as it stands. */
const TAKES_GLOBS = /^(?:sudo )?(?:rm|ls|cp|mv|cat|chmod|chown|du|wc|find|grep|rg|shred)\b/;
/** A deny or ask rule can name one of these fields of a Bash call. */
const BASH_FIELDS = names('description timeout run_in_background dangerouslyDisableSandbox');

/** `git push:* --force`, and not `http://localhost:*` with a path, or the task `test:*`. */
function hasInnerPrefix(text: string): boolean {
  return [...text.matchAll(/(?<![^ ])([\w./~-]+):\*(?=[^/])/g)].some(({ 1: word = '', index }) => {
    const before = text.slice(0, index).trimEnd();
    const isTask = TASK_RUNNERS.test(before) || (SCRIPT_RUNNERS.includes(before) && !NOT_SCRIPTS.includes(word));
    const isAddress =
      before !== '' &&
      (/^(?:localhost|HEAD|[\w-]+(?:\.[\w-]+)+)$/.test(word) || /^(?:scp|rsync|docker \w+)\b/.test(before));
    return !isTask && !isAddress;
  });
}

function deadCommand(content: string, list: RuleList): DeadRule | undefined {
  const { kind, text } = commandPattern(content);
  const unquoted = text.replace(/'[^']*'|"[^"]*"|\\./g, '_');
  const field = /^([\w.-]+):(?=[^\s*/])/.exec(text)?.[1];
  if (BASH_FIELDS.includes(/^(\w+):/.exec(content)?.[1] ?? '') && !/^timeout:\*$/.test(content)) return undefined;
  if (field === 'command') return { why: 'field-name', meant: `Bash(${content.slice('command:'.length)})` };
  if (kind !== 'exact' && hasInnerPrefix(kind === 'prefix' ? `${unquoted}:*` : unquoted))
    return { why: 'inner-prefix' };
  if (field) return { why: 'colon-for-space' };
  if (
    /^\^|^\.[*+](?![ /])/.test(text) ||
    /(?<![$<>@])\([\w -]+(?:\|[\w -]+)+\)|\\s[*+]/.test(text.replace(/'[^']*'|"[^"]*"/g, ''))
  ) {
    return { why: 'regular-expression' };
  }
  if (kind === 'exact') return text === text.trim() ? undefined : { why: 'padded', meant: `Bash(${content.trim()})` };
  // A rule that starts with a star may be about the text of an argument, and one that stops a call reaches across a pipe.
  const hasPipe = /(?<![>|])\|(?!\|)/.test(unquoted);
  if (hasPipe ? list === 'allow' : /&&|\|\||^[^*].*;/.test(unquoted)) return { why: 'several-commands' };
  if (list !== 'allow' && !hasPipe && /(?:^|[ *])>>?(?!&)/.test(unquoted)) return { why: 'redirection' };
  if (kind === 'wildcard') return undefined;
  if (/(?:^| )[\w:=-]*\*(?: |$)/.test(unquoted) && !TAKES_GLOBS.test(text)) return { why: 'star-in-prefix' };
  return /\S $/.test(text)
    ? { why: 'space-before-prefix', meant: `Bash(${content.slice(0, -2).trimEnd()}:*)` }
    : undefined;
}

function deadPath(tool: string, content: string): DeadRule | undefined {
  if (/^(?:file_)?path:/.test(content))
    return { why: 'field-name', meant: `${tool}(${content.replace(/^\w+: ?/, '')})` };
  if (/^\$\{?HOME\}?\//.test(content)) return { why: 'variable', meant: `${tool}(${content.replace(/^[^/]+/, '~')})` };
  if (/^\/*(?:\$\{?[A-Z_]{3,}\b|%[A-Z_]+%)|\$\{\w+\}/.test(content)) return { why: 'variable' };
  if (/(?:^|\/)\.\.(?:\/|$)/.test(content)) return { why: 'parent-folder' };
  return /\{[^{},]*,[^{}]*\}/.test(content) ? { why: 'braces' } : undefined;
}

function deadDomain(content: string): DeadRule | undefined {
  const domain = content.slice('domain:'.length);
  if (/^(?:[^\s/:,|]+|\[[\da-f:]+\])$/i.test(domain)) return undefined;
  // Without its path or its port, the rule would cover more than it names.
  const host = /^\s*(?:https?:\/\/)?([\w.*-]+)(?:\/\**)?\s*$/.exec(domain)?.[1];
  return { why: 'not-a-host', meant: host && `WebFetch(domain:${host})` };
}

/** The client turns every other character of a server's name into `_`. */
function deadMcpName(name: string): DeadRule | undefined {
  if (/^[\w*-]+$/.test(name)) return undefined;
  const meant = name.replace(/\.\*$/, '*').replace(/[.:]/g, '_');
  return { why: 'mcp-name', meant: /^[\w-]+(?:__\*)?$/.test(meant) && !name.includes(':') ? meant : undefined };
}

export function deadRule({ text, list }: Pick<PermissionRule, 'text' | 'list'>): DeadRule | undefined {
  const { tool, content } = parseRule(text);
  if (content === undefined) return tool.startsWith('mcp__') ? deadMcpName(tool) : undefined;
  if (content === '*') return undefined;
  if (tool === 'Bash') return deadCommand(content, list);
  if (tool === 'WebFetch') return deadDomain(content);
  if (tool === 'Skill' && /[^: ]\*$/.test(content))
    return { why: 'skill-wildcard', meant: `Skill(${content.slice(0, -1)}:*)` };
  return PATH_TOOLS.includes(tool) ? deadPath(tool, content) : undefined;
}
