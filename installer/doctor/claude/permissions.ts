import { dirname, join } from 'node:path';
import { CLAUDE_TOOLS, PATH_RULE_TOOL, RETIRED_TOOLS } from '../../clients/claude/names.ts';
import { RULE_LISTS, type RuleList } from '../../clients/claude/schema.ts';
import { names } from '../../clients/shape.ts';
import { itemsOf, type KeyPath, type Value, valueAt } from '../../formats/config.ts';
import { contractHome } from '../../paths.ts';
import { type Check, type Diagnosis, finding, type Mend } from '../diagnosis.ts';
import { statOf } from '../files.ts';
import type { Scope } from '../scope.ts';
import { nearMiss } from '../spelling.ts';
import { keyName, quoted } from '../wording.ts';
import type { Layer, Settings } from './layers.ts';
import { PATH_TOOLS, parseRule, ruleProblem } from './rule-syntax.ts';

interface Placed {
  layer: Layer;
  list: RuleList;
  text: string;
  path: KeyPath;
  /** Every rule in the same list of the same file. */
  siblings: ReadonlySet<Value>;
}

const NO_EFFECT = { deny: 'blocks nothing', ask: 'asks about nothing', allow: 'allows nothing' };
/** What the outer parentheses of `Bash(ls), Bash(pwd)` hold. */
const SEVERAL_RULES = /^[^()]*\)[, ]+[A-Z]\w+\(/;
const SYSTEM_FOLDERS = names('etc home Users root tmp var usr opt private mnt srv proc sys Volumes');
/** What a rule in user settings may well mean inside the client's folder, whether or not it is there yet. */
const CLIENT_ENTRY = /^(?:\*|\.credentials|settings|hooks|agents|commands|skills|rules|projects|plugins|CLAUDE)/;

export function rulesOf({ document }: Layer, list: RuleList): Value[] {
  return itemsOf(valueAt(document.data, ['permissions', list]));
}

function judgePathTool(
  { layer: { document }, list, text, path, siblings }: Placed,
  tool: string,
  content: string,
): Diagnosis {
  const rule = `${tool}(${content})`;
  if (siblings.has(rule) || (list === 'deny' && siblings.has(`Read(${content})`))) {
    const message = `${quoted(text)} ${NO_EFFECT[list]}, but another rule covers the same path.`;
    return finding('permission-redundant', document.at(path), message, 'Remove it.');
  }
  const message = `${quoted(text)} ${NO_EFFECT[list]}: Claude Code matches paths against Edit and Read rules only.`;
  const mend: Mend | undefined = document.editable ? { kind: 'permission-rule', at: path, rule } : undefined;
  return finding('permission-path-tool', document.at(path), message, `Write ${quoted(rule)}.`, mend);
}

function judgePath(scope: Scope, { layer, list, text, path }: Placed, pattern: string): Diagnosis | undefined {
  const unmatched = (reason: string, fix: string): Diagnosis =>
    finding(
      'permission-path-unmatched',
      layer.document.at(path),
      `${quoted(text)} ${NO_EFFECT[list]} there: ${reason}.`,
      fix,
    );
  if (/^\$\{?HOME\b/.test(pattern)) return unmatched('rules do not expand variables', 'Start the path with `~/`.');
  const first = /^\/([^/]+)/.exec(pattern)?.[1];
  if (first === undefined || layer.kind === 'managed') return undefined;
  const isUser = layer.kind === 'user';
  const base = isUser ? scope.context.claudeDir : dirname(dirname(layer.document.path));
  if (statOf(join(base, first)) || (isUser ? CLIENT_ENTRY.test(first) : !SYSTEM_FOLDERS.includes(first)))
    return undefined;
  const reason = `a path with one leading slash starts at ${contractHome(scope.context.home, base)}`;
  return unmatched(reason, 'Start it with `//` for an absolute path, `~/` for home, or `./` for the project.');
}

function judgeRule(scope: Scope, placed: Placed): Diagnosis | undefined {
  const { layer, list, text, path, siblings } = placed;
  const { document } = layer;
  const invalid = ruleProblem(text, list);
  if (invalid) {
    const message = `Claude Code skips the ${list} rule ${quoted(text)}, as ${invalid.problem}.`;
    return finding('permission-invalid', document.at(path), message, invalid.fix);
  }
  const { tool, content } = parseRule(text);
  if (content !== undefined && SEVERAL_RULES.test(content)) {
    const message = `${quoted(text)} ${NO_EFFECT[list]}: Claude Code reads it as one rule.`;
    return finding('permission-invalid', document.at(path), message, 'Give each rule its own item in the list.');
  }
  const pathTool = PATH_RULE_TOOL.get(tool);
  if (pathTool && content !== undefined && content !== '*') return judgePathTool(placed, pathTool, content);
  if (PATH_TOOLS.includes(tool) && content !== undefined) return judgePath(scope, placed, content);
  if (text === 'Edit' && list === 'allow' && !siblings.has('Write')) {
    const message = 'A bare `Edit` rule does not cover the Write tool, which still asks.';
    return finding('permission-redundant', document.at(path), message, '`Edit(**)` covers both.');
  }
  if (CLAUDE_TOOLS.includes(tool) || tool.startsWith('mcp__') || /^\w*\*\w*$/.test(tool)) return undefined;
  const successor = RETIRED_TOOLS.get(tool);
  if (successor && (list === 'allow' || siblings.has(successor))) {
    return finding('permission-redundant', document.at(path), `The tool ${tool} is retired.`, 'Remove the rule.');
  }
  const meant = successor ?? nearMiss(tool, CLAUDE_TOOLS);
  const fix = meant ? `Write \`${meant}\`.` : 'Give each rule one tool, by its exact name.';
  const message = `${quoted(text)} ${NO_EFFECT[list]}, as there is no tool ${quoted(tool)}.`;
  return finding('permission-tool-unknown', document.at(path), message, fix);
}

export function* checkPermissions(scope: Scope, { layers }: Settings): Check {
  const applying = layers.filter(({ applies }) => applies);
  const deniedIn = new Map(applying.flatMap((layer) => rulesOf(layer, 'deny').map((rule) => [rule, layer] as const)));
  for (const layer of layers) {
    for (const list of RULE_LISTS) {
      const rules = rulesOf(layer, list);
      const siblings = new Set(rules);
      for (const [index, text] of rules.entries()) {
        const path = ['permissions', list, index];
        if (typeof text !== 'string') {
          const message = `${keyName(path)} is not text, so Claude Code skips it.`;
          yield finding('permission-invalid', layer.document.at(path), message, 'Write it as "Tool(content)".');
          continue;
        }
        const diagnosis = judgeRule(scope, { layer, list, text, path, siblings });
        if (diagnosis) yield diagnosis;
        const denier = list === 'allow' && deniedIn.get(text);
        if (!denier) continue;
        // A higher layer that denies what a lower one allows is policy. The reverse is an override that fails.
        const code = layers.indexOf(denier) > layers.indexOf(layer) ? 'value-overridden' : 'permission-overruled';
        const where = denier === layer ? 'this file' : contractHome(scope.context.home, denier.document.path);
        const message = `${quoted(text)} is allowed here and denied in ${where}. The denial wins.`;
        yield finding(code, layer.document.at(path), message, 'Remove one of the two rules.');
      }
    }
  }
}
