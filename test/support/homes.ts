import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { PACKAGE } from './sandbox.ts';

export const agent = (name, body = `MARK_${name}`) =>
  `---\nname: ${name}\ndescription: Does the work of ${name}\n---\n${body}\n`;
export const skill = (name, body = `MARK_${name}`) => `---\nname: ${name}\ndescription: Knows ${name}\n---\n${body}\n`;
export const hookGroup = (command, matcher?) => ({ matcher, hooks: [{ type: 'command', command }] });

export const builtinNames = (part) =>
  readdirSync(join(PACKAGE, 'claude', part)).map((name) => name.replace(/\.md$/, ''));

/** A home that has been in use for a while. */
export const LIVED_IN = {
  'home/.claude/CLAUDE.md': '# Mine\n\nMARK_OWN_CLAUDE\n',
  'home/.claude/agents/debugger.md': agent('debugger', 'MARK_OWN_DEBUGGER'),
  'home/.claude/agents/team/cr.md': agent('code-reviewer', 'MARK_OWN_REVIEWER'),
  'home/.claude/hooks/mine.sh': { text: '#!/bin/sh\necho MARK_OWN_HOOK\n', mode: '750' },
  'home/.claude/settings.json': {
    mode: '600',
    json: {
      model: 'haiku',
      env: { EDITOR: 'vi' },
      permissions: { deny: ['Bash(sudo *)', 'Read(.env)'], allow: ['Bash(make *)'] },
      hooks: { SessionStart: [hookGroup('~/.claude/hooks/mine.sh')] },
      statusLine: { type: 'command', command: 'echo mine' },
      enabledPlugins: { 'tidy@market': false },
    },
  },
  'home/.codex/AGENTS.md': { text: 'MARK_OWN_CODEX\n', mode: '640' },
  'home/.codex/hooks.json': { json: { hooks: { Stop: [hookGroup('true')] } } },
  'home/.codex/config.toml': {
    mode: '600',
    text: `# My choices
model = "gpt-6-luna" # cheap

# Trusted by hand
[projects."/srv/app"]
trust_level = "trusted"

[mcp_servers.notes]
command = "true"
`,
  },
};

/** Runs dotrig, and expects it to succeed. */
export function succeed(box, args, options?) {
  const result = box.dotrig(args, options);
  expect(result.code, result.output).toBe(0);
  return result;
}

/** Everything but dotrig's state folder. */
export function withoutState(box, home = 'home') {
  return box.snapshot(home, { skip: ['.local'] });
}

export function expectSettled(box, options?) {
  const before = box.snapshot('.', { times: true });
  expect(succeed(box, 'install --yes', options).stdout).toContain('Everything is in place');
  expect(box.dotrig('status', options).code).toBe(0);
  expect(box.snapshot('.', { times: true })).toEqual(before);
}

/** A copy of the package whose built-in kit a test may change, and a way to run it. */
export function otherRelease(box) {
  for (const name of ['claude', 'codex', 'templates', 'dist', 'package.json', 'installer/bin.cjs']) {
    cpSync(join(PACKAGE, name), box.path('release', name), { recursive: true });
  }
  symlinkSync(join(PACKAGE, 'node_modules'), box.path('release/node_modules'));
  return (args, options?) =>
    box.spawn(process.execPath, [box.path('release/installer/bin.cjs'), ...args.split(' ')], options);
}

export function editJson(box, name, edit) {
  const data = box.readJson(name);
  edit(data);
  box.write({ [name]: { json: data } });
}
