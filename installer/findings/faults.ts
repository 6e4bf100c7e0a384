// Messages for the faults that clients/ finds in a config file. Doctor reports them, and install refuses a kit for them.

import { basename } from 'node:path';
import { profileName } from '../clients/codex/client.ts';
import { CODEX_EVENTS } from '../clients/codex/hooks.ts';
import { CODEX_AGENT, RETIRED_IN } from '../clients/codex/schema.ts';
import type { ConfigFile, Fault, FileKind, Unparsable } from '../clients/model.ts';
import type { Unreadable } from '../disk/files.ts';
import { entriesOf, itemsOf, valueAt } from '../formats/config.ts';
import { plural } from '../formats/printable.ts';
import type { Code } from './codes.ts';
import { describeCodexFault, isCodexFault } from './codex-faults.ts';
import { type Autofix, type Finding, finding } from './finding.ts';
import { describeShape, remedy, unquoted } from './shapes.ts';
import { unreadableFinding } from './unreadable.ts';
import { keyName, listed, nearMiss, quoted } from './wording.ts';

interface FileWords {
  /** For a file that does not parse. */
  syntax: Code;
  value: Code;
  /** What the user is without when the client drops the file. */
  loss: (file: ConfigFile) => string;
}

const NESTING = 'Write each entry as { "matcher": …, "hooks": [{ "type": "command", "command": … }] }.';
const ONE_TRANSPORT = 'Give it either a `command` with `args`, or a `url`.';
const ENTRY_LOSSES = { hook: 'this hook never runs', server: 'the server is skipped', value: 'that value is ignored' };

function settingsLoss({ level, data }: ConfigFile): string {
  if (level === 'managed') return 'Claude Code does not start';
  const denials = itemsOf(valueAt(data, ['permissions', 'deny'])).length;
  const hooks = entriesOf(data.hooks).flatMap(([, groups]) => itemsOf(groups)).length;
  const lost = [denials && plural(denials, 'deny rule'), hooks && plural(hooks, 'hook')].filter((text) => text !== 0);
  const verb = denials + hooks === 1 ? 'is' : 'are';
  return `Claude Code ignores this whole file${lost.length > 0 ? `, and your ${listed(lost)} ${verb} off` : ''}`;
}

function configLoss({ level, path }: ConfigFile): string {
  if (level === 'profile') return `\`codex --profile ${profileName(basename(path))}\` does not start`;
  return level === 'project' ? 'Codex does not start in this project once it is trusted' : 'Codex does not start';
}

function fileWords(code: Code, loss: string): FileWords {
  return { syntax: code, value: code, loss: () => loss };
}

const FILES: Record<FileKind, FileWords> = {
  'claude-settings': { syntax: 'settings-syntax', value: 'settings-value', loss: settingsLoss },
  'claude-state': fileWords('mcp-invalid', 'Claude Code loses your MCP servers and the rest of its state'),
  'claude-servers': fileWords('mcp-invalid', 'Claude Code loads none of its MCP servers'),
  'claude-manifest': fileWords('plugin-invalid', 'Claude Code does not load the plugin'),
  'claude-hooks': fileWords('plugin-invalid', "none of the plugin's hooks run"),
  'claude-keybindings': fileWords('keybinding-ignored', 'none of your keybindings apply'),
  'claude-plugin-settings': fileWords('plugin-invalid', 'Claude Code ignores this file'),
  'codex-config': { syntax: 'codex-config-syntax', value: 'codex-config-value', loss: configLoss },
  'codex-requirements': { syntax: 'codex-config-syntax', value: 'codex-config-value', loss: configLoss },
  'codex-hooks': fileWords('hook-malformed', 'Codex drops this whole file, and every hook in it'),
  'codex-manifest': fileWords('plugin-invalid', 'Codex does not load the plugin'),
  'codex-servers': fileWords('mcp-invalid', "Codex loads none of the plugin's MCP servers"),
  'codex-agent': fileWords('codex-agent-invalid', 'Codex drops the subagent'),
};

export function lossOf(file: ConfigFile): string {
  return FILES[file.kind].loss(file);
}

/** What is said of the key at fault, and what to do. */
const PLAIN_PROBLEMS = {
  'no-such-file': ['names a file that does not exist', 'Correct the path, or remove the key.'],
  'not-from-dot': [
    'must start with ./',
    "Write it as a path from the plugin's or the marketplace's folder, such as ./commands.",
  ],
  'not-markdown': ['must name a file that ends in .md', 'List each file, or remove the key to load all of agents/.'],
  'not-json': ['must name a file that ends in .json', 'Name the file.'],
  'has-space': ['holds a space', 'Use hyphens.'],
  'source-or-content': ['must have either `source` or `content`', 'Give it one of the two.'],
  'beside-manifest': ['is set together with "strict": false, although the plugin has a manifest', 'Remove `strict`.'],
  'dependency-off': ['names a plugin that is not switched on', 'Install that plugin.'],
  reserved: ['has a reserved name', 'Rename it.'],
  'not-events': ['must be a table of events', 'Write { "EVENT": [ … ] }.'],
  'not-groups': ['must be a list', NESTING],
  'no-handlers': ['has no `hooks` list', NESTING],
  'outside-hooks': ['is not directly under the top-level `hooks`', 'Move it there.'],
  'no-servers': ['has no `mcpServers` key', 'Put the servers under `mcpServers`.'],
  'no-transport': ['has neither `command` nor `url`', ONE_TRANSPORT],
  'no-type': ['has a `url` but no remote `type`', 'Add "type": "http" beside `url`.'],
  'no-selector': [
    'must have exactly one of `serverName`, `serverCommand` and `serverUrl`',
    'Write it as in { "serverName": "github" }.',
  ],
  'retired-policy': [`"untrusted" was retired in Codex ${RETIRED_IN.untrustedPolicy}`, 'Use "on-request".'],
} as const;

type FaultWords = [problem: string, fix: string, code?: Code, autofix?: Autofix];

/** A whole clause, and what to do. The code and the autofix are given where they are not those of the file. */
function describeFault(fault: Fault, { kind }: ConfigFile): FaultWords {
  const { path, within } = fault;
  const subject = path.length > 0 ? keyName(path) : 'This file';
  const isGroup = within === 'hook' && path.length <= 4 && !path.includes('matcher');
  if (isCodexFault(fault)) return describeCodexFault(fault, subject);
  switch (fault.why) {
    case 'wrong-type': {
      const problem = `${subject} must be ${describeShape(fault.shape)}`;
      if (kind === 'codex-agent' && path[0] === 'tools') return [problem, 'Remove it: Codex takes no list of tools.'];
      const value = kind === 'codex-config' ? unquoted(fault.value, fault.shape) : undefined;
      const autofix: Autofix | undefined = value === undefined ? undefined : { kind: 'value', at: path, value };
      return [problem, isGroup ? NESTING : remedy(fault.value, fault.shape), undefined, autofix];
    }
    case 'missing-key':
      return [`${subject} has no \`${fault.key}\``, isGroup ? NESTING : `Add \`${fault.key}\`.`];
    case 'unknown-key': {
      const meant = nearMiss(String(path[0]), Object.keys(CODEX_AGENT.keys));
      return [`${subject} is not a known key`, meant ? `Write \`${meant}\`.` : 'Remove it.', 'key-misspelt'];
    }
    case 'empty':
      return [`${subject} is empty`, 'Remove it to get the default.'];
    case 'selects-profile': {
      const fix = 'Remove the key, and select the profile with --profile.';
      return ['A config file cannot select a profile', fix, 'codex-legacy-profile', { kind: 'profile-key' }];
    }
    case 'undefined-provider':
      return [`The provider ${quoted(fault.name)} is not defined`, 'Add its table under [model_providers].'];
    case 'built-in-provider':
      return [`The provider ${quoted(fault.name)} is built in`, 'Rename yours.'];
    case 'byte-order-mark':
      return [
        'This file starts with a byte order mark',
        'Save it as UTF-8 without the mark.',
        undefined,
        { kind: 'byte-order-mark' },
      ];
    case 'beside-hooks': {
      const fix = CODEX_EVENTS.includes(String(path[0])) ? 'Move it under `hooks`.' : 'Remove it.';
      return [`Only \`hooks\` and \`description\` are allowed at the top level, not ${subject}`, fix];
    }
    case 'two-transports':
      return [
        `${subject} has both \`${fault.keys[0]}\` and \`${fault.keys[1]}\``,
        fault.keys[0] === 'url' ? ONE_TRANSPORT : `Remove \`${fault.keys[0]}\`: it is for the other kind of server.`,
      ];
    default:
      return [`${subject} ${PLAIN_PROBLEMS[fault.why][0]}`, PLAIN_PROBLEMS[fault.why][1]];
  }
}

export function faultFinding(file: ConfigFile, fault: Fault, fileLoss = lossOf(file)): Finding {
  const { within, loses, path } = fault;
  const usualCode = within === 'hook' ? 'hook-malformed' : FILES[file.kind].value;
  const [problem, fix, code = usualCode, autofix] = describeFault(fault, file);
  const loss = loses === 'file' ? fileLoss : ENTRY_LOSSES[within ?? 'value'];
  return finding(code, file.at(path), `${problem}. So ${loss}.`, fix, autofix);
}

/** For a file that the client cannot read or parse. */
export function syntaxFinding(file: ConfigFile, problem: Unreadable | Unparsable): Finding {
  const { kind, path } = file;
  // These clients treat a broken link as a missing file, and still start.
  const isPassedOver = problem.why === 'dangling' && (kind === 'codex-config' || file.level === 'managed');
  const loss = isPassedOver
    ? `${kind.startsWith('codex') ? 'Codex' : 'Claude Code'} silently runs without it`
    : lossOf(file);
  if (problem.why !== 'syntax') return unreadableFinding(path, problem, loss);
  const { error, without } = problem;
  const message = `This file is ${error.message.startsWith('not ') ? '' : 'unusable: '}${error.message}. So ${loss}.`;
  const say = (fix: string, autofix?: Autofix): Finding =>
    finding(FILES[kind].syntax, { path, line: error.line }, message, fix, autofix);
  if (without === 'comments') return say('Remove every comment and stray comma. JSON allows neither.');
  // A fix shows the file and backs it up, and the state file can hold secrets.
  if (without) return say('Remove the comma.', kind === 'claude-state' ? undefined : { kind: 'extra-commas' });
  return say(`Correct the ${path.endsWith('.toml') ? 'TOML' : 'JSON'}.`);
}
