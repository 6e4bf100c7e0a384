// A case is `[name, files, code]`: the first file is the culprit, and one without a code raises no error or warning.
// `files` may be a function of the sandbox.
export const SETTINGS = 'home/.claude/settings.json';
export const CONFIG = 'home/.codex/config.toml';
export const CODEX_HOOKS = 'home/.codex/hooks.json';

export const script = (text, mode = '755') => ({ text, mode });
export const REFUSING = '#!/bin/sh\necho "not allowed" >&2\nexit 2\n';
export const GUARD = { 'home/guard.sh': script(REFUSING) };

export const settings = (json, path = SETTINGS) => ({ [path]: { json } });
export const group = (handler, matcher?) => ({
  matcher,
  hooks: [{ type: 'command', command: '~/guard.sh', ...handler }],
});
export const wired = (handler, matcher?, event = 'PreToolUse') => ({ hooks: { [event]: [group(handler, matcher)] } });
export const markdown = (frontmatter, body = 'Do it.') => `---\n${frontmatter}\n---\n${body}\n`;
