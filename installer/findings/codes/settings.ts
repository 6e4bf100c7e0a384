import { error, info, warning } from './severity.ts';

export const SETTINGS = {
  'settings-syntax': error('A settings file is not a JSON object, so Claude Code ignores the whole file.'),
  'settings-value': error('A value of the wrong type makes Claude Code ignore the whole file.'),
  'settings-value-ignored': info('Claude Code ignores one value and keeps the rest of the file.'),
  'settings-link-chain': warning(
    'settings.json links to another link, which Claude Code replaces when it saves a setting.',
  ),
  'permission-invalid': error('A permission rule is malformed, so Claude Code skips it.'),
  'permission-list-ignored': error('Rules are in a list other than `allow`, `ask` or `deny`, and do nothing.'),
  'permission-path-tool': error('A path rule names a tool such as Write. Only Edit and Read rules match paths.'),
  'permission-tool-unknown': warning('A permission rule names a tool that does not exist.'),
  'permission-path-unmatched': warning('A path in a permission rule points somewhere else than intended.'),
  'permission-never-matches': warning('A permission rule is valid, but cannot match the calls that it is meant for.'),
  'permission-overruled': warning('An allow rule has no effect, because a deny or ask rule matches the same calls.'),
  'permission-secret': warning('A permission rule holds a password or a token.'),
  'permission-redundant': info('A permission rule is unnecessary, or a bare `Edit` rule leaves out the Write tool.'),
  'permission-untrusted': info("A project's allow rules apply only after you trust its folder."),
  'sandbox-unavailable': error('The sandbox is switched on, but a program that it needs is missing.'),
  'env-not-expanded': warning(
    'A value in `env` or `shell_environment_policy.set` holds a variable or a `~`, which is not expanded.',
  ),
  'mcp-invalid': error('An MCP file or server entry is malformed, so its servers are missing.'),
  'plans-folder-ignored': warning('`plansDirectory` starts with `~` or a variable, or lies outside the project.'),
  'style-unknown': error('`outputStyle` names a style that does not exist.'),
  'plugin-invalid': error(
    "All or part of a plugin does not load, because one of its files or the client's list of plugins is malformed.",
  ),
};
