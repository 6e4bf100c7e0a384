import { dirname, join } from 'node:path';
import { CLAUDE_TOOLS, PATH_RULE_TOOL, RETIRED_TOOLS } from '../../clients/claude/names.ts';
import { overrules } from '../../clients/claude/permissions/containment.ts';
import { type DeadRule, deadRule } from '../../clients/claude/permissions/dead-rules.ts';
import { joinsRules, PATH_TOOLS, type PermissionRule, parseRule } from '../../clients/claude/rules.ts';
import { withPluginPrefix } from '../../clients/loaded-servers.ts';
import { names } from '../../clients/shape.ts';
import { pathExists } from '../../disk/files.ts';
import { type Autofix, type Check, type Finding, finding } from '../../findings/finding.ts';
import { keyName, nearMiss, quoted } from '../../findings/wording.ts';
import { plural } from '../../formats/printable.ts';
import { redact, secretInCommand } from '../../formats/secrets.ts';
import { groupBy } from '../../group-by.ts';
import { contractHome } from '../../paths.ts';
import { isEditable } from '../files.ts';
import { appliesInProject } from '../layers.ts';
import { secretFinding } from '../rule-secret.ts';
import type { Scope } from '../scope.ts';
import { DEAD_RULES } from './dead-rules.ts';
import { describeRuleProblem } from './rule-syntax.ts';

interface Placed extends PermissionRule {
  /** Every rule in the same list of the same file. */
  siblings: ReadonlySet<string>;
}

const NO_EFFECT = { deny: 'blocks nothing', ask: 'never asks', allow: 'allows nothing' };
const SYSTEM_FOLDERS = names('etc home Users root tmp var usr opt private mnt srv proc sys Volumes');
/** A rule in user settings that starts with one of these names probably does mean a path in ~/.claude. */
const CLIENT_ENTRY = /^(?:\*|\.credentials|settings|hooks|agents|commands|skills|rules|projects|plugins|CLAUDE)/;

function pathToolFinding({ layer, list, text, path, siblings }: Placed, tool: string, content: string): Finding {
  const rule = `${tool}(${content})`;
  if (siblings.has(rule) || (list === 'deny' && siblings.has(`Read(${content})`))) {
    const message = `${quoted(text)} ${NO_EFFECT[list]}, but another rule covers the same path.`;
    return finding('permission-redundant', layer.at(path), message, 'Remove it.');
  }
  const message = `${quoted(text)} ${NO_EFFECT[list]}: Claude Code matches paths against Edit and Read rules only.`;
  const autofix: Autofix | undefined = isEditable(layer) ? { kind: 'permission-rule', at: path, rule } : undefined;
  return finding('permission-path-tool', layer.at(path), message, `Write ${quoted(rule)}.`, autofix);
}

function rulePathFinding(scope: Scope, { layer, list, text, path }: Placed, pattern: string): Finding | undefined {
  const unmatched = (reason: string, fix: string): Finding =>
    finding(
      'permission-path-unmatched',
      layer.at(path),
      `${quoted(text)} ${NO_EFFECT[list]} at the path that you meant: ${reason}.`,
      fix,
    );
  const first = /^\/([^/]+)/.exec(pattern)?.[1];
  if (first === undefined || layer.level === 'managed') return undefined;
  const isUser = layer.level === 'user';
  const base = isUser ? scope.context.claudeDir : dirname(dirname(layer.path));
  const mayBeMeant = isUser ? CLIENT_ENTRY.test(first) : !SYSTEM_FOLDERS.includes(first);
  if (mayBeMeant || pathExists(scope.disk, join(base, first))) return undefined;
  const reason = `a path with one leading slash starts at ${contractHome(scope.context.home, base)}`;
  return unmatched(reason, 'Start it with `//` for an absolute path, `~/` for home, or `./` for the project.');
}

function deadRuleFinding({ layer, list, text, path, siblings }: Placed, { why, meant }: DeadRule): Finding {
  const [reason, advice] = DEAD_RULES[why];
  if (meant && siblings.has(meant)) {
    const message = `${quoted(text)} ${NO_EFFECT[list]}, but the same list already has ${quoted(meant)}.`;
    return finding('permission-redundant', layer.at(path), message, 'Remove it.');
  }
  const code = why === 'variable' ? 'permission-path-unmatched' : 'permission-never-matches';
  // The plan of `--fix` prints the rule, so a rule that holds a secret is not fixed.
  const isFixable = meant && isEditable(layer) && redact(text) === text;
  const autofix: Autofix | undefined = isFixable ? { kind: 'permission-rule', at: path, rule: meant } : undefined;
  const message = `${quoted(text)} does not match as intended: ${reason}.`;
  return finding(code, layer.at(path), message, meant ? `Write ${quoted(meant)}.` : advice, autofix);
}

/** Another project may have a server of that name, so this has no automatic fix. */
function serverRuleFinding(scope: Scope, { layer, list, text, path, siblings }: Placed): Finding | undefined {
  const meant = withPluginPrefix(scope, text);
  if (!meant || siblings.has(meant)) return undefined;
  const message = `${quoted(text)} ${NO_EFFECT[list]} here: that server comes from a plugin, so the names of its tools include the plugin's name.`;
  return finding('permission-never-matches', layer.at(path), message, `Write ${quoted(meant)}.`);
}

function ruleFinding(scope: Scope, placed: Placed): Finding | undefined {
  const { layer, list, text, path, siblings } = placed;
  if (placed.problem) {
    const [problem, fix] = describeRuleProblem(text, placed.problem);
    const subject = placed.problem === 'not-text' ? keyName(path) : `the ${list} rule ${quoted(text)}`;
    return finding('permission-invalid', layer.at(path), `Claude Code skips ${subject}, because ${problem}.`, fix);
  }
  const { tool, content } = parseRule(text);
  if (joinsRules(text)) {
    const message = `${quoted(text)} ${NO_EFFECT[list]}: Claude Code reads it as one rule.`;
    return finding('permission-invalid', layer.at(path), message, 'Give each rule its own item in the list.');
  }
  const dead = deadRule(placed);
  if (dead) return deadRuleFinding(placed, dead);
  // Grep needs no allow rule inside the project, and `Grep(field:value)` is about another field.
  const stopsGrep = tool === 'Grep' && list !== 'allow' && !/^\w+:/.test(content ?? '');
  const pathTool = stopsGrep ? 'Read' : PATH_RULE_TOOL.get(tool);
  if (pathTool && content !== undefined && content !== '*') return pathToolFinding(placed, pathTool, content);
  if (PATH_TOOLS.includes(tool) && content !== undefined) return rulePathFinding(scope, placed, content);
  if (text === 'Edit' && list === 'allow' && !siblings.has('Write')) {
    const message = 'A bare `Edit` rule does not cover the Write tool, which still asks.';
    return finding('permission-redundant', layer.at(path), message, 'Write `Edit(**)` to cover both tools.');
  }
  if (tool.startsWith('mcp__')) return serverRuleFinding(scope, placed);
  if (CLAUDE_TOOLS.includes(tool) || /^\w*\*\w*$/.test(tool)) return undefined;
  const successor = RETIRED_TOOLS.get(tool);
  if (successor && (list === 'allow' || siblings.has(successor))) {
    return finding('permission-redundant', layer.at(path), `The tool ${tool} is retired.`, 'Remove the rule.');
  }
  const meant = successor ?? nearMiss(tool, CLAUDE_TOOLS);
  const fix = meant ? `Write \`${meant}\`.` : 'Give each rule one tool, by its exact name.';
  const message = `${quoted(text)} ${NO_EFFECT[list]}, because there is no tool ${quoted(tool)}.`;
  return finding('permission-tool-unknown', layer.at(path), message, fix);
}

function* checkSecrets({ claude }: Scope): Check {
  for (const { layer, path, text } of claude.rules()) {
    const kind = secretInCommand(parseRule(text).content?.replace(/:\*$/, '') ?? text);
    if (kind) yield secretFinding(layer.at(path), `The rule ${keyName(path)}`, kind);
  }
}

function* checkOverruled(scope: Scope): Check {
  const { context, claude } = scope;
  const [layers, rules] = [claude.layers(), claude.rules().filter(({ ignored, problem }) => !ignored && !problem)];
  const stricter = rules.filter(({ list, layer }) => list !== 'allow' && appliesInProject(layer));
  for (const rule of rules.filter(({ list }) => list === 'allow')) {
    const { layer, path, text } = rule;
    const winner = stricter.findLast(overrules(scope, rule));
    if (!winner) continue;
    // A higher layer that narrows what a lower one allows is policy. The reverse is an override that fails.
    const code = layers.indexOf(winner.layer) > layers.indexOf(layer) ? 'value-overridden' : 'permission-overruled';
    const where = winner.layer === layer ? 'this file' : contractHome(context.home, winner.layer.path);
    const message = `${quoted(text)} allows nothing: the ${winner.list} rule ${quoted(winner.text)} in ${where} matches the same calls and takes priority.`;
    yield finding(code, layer.at(path), message, `Narrow the ${winner.list} rule, or remove one of the two.`);
  }
}

function* checkTrust({ claude }: Scope): Check {
  const allowed = claude.rules().filter(({ list, ignored }) => list === 'allow' && !ignored);
  const waiting = allowed.filter(({ layer }) => layer.level === 'project' && !layer.ignored);
  const state = claude.state();
  if (!waiting[0] || !state || state.ignored || claude.trusted()) return;
  const message = `Claude Code ignores the project's ${plural(waiting.length, 'allow rule')} until you trust this folder.`;
  const place = waiting[0].layer.at(['permissions', 'allow']);
  yield finding('permission-untrusted', place, message, 'Start `claude` here, and trust the folder when it asks.');
}

export function* checkPermissions(scope: Scope): Check {
  for (const rules of groupBy(scope.claude.rules(), ({ layer, list }) => `${list} ${layer.path}`).values()) {
    const siblings = new Set(rules.map(({ text }) => text));
    yield* rules.flatMap((rule) => ruleFinding(scope, { ...rule, siblings }) ?? []);
  }
  yield* checkSecrets(scope);
  yield* checkOverruled(scope);
  yield* checkTrust(scope);
}
