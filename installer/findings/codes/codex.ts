import { error, info, warning } from './severity.ts';

export const CODEX = {
  'codex-home-invalid': error('CODEX_HOME is not a folder, so Codex does not start.'),
  'codex-config-syntax': error('A config or profile file is not valid TOML.'),
  'codex-config-value': error('A wrong or retired value keeps Codex from starting.'),
  'codex-value-ignored': warning('Codex accepts a value, but does not do what it says.'),
  'codex-variable-literal': warning('The entry of an MCP server contains a variable, which Codex does not expand.'),
  'codex-variable-name': error('A key that takes the name of a variable holds something else, such as the token.'),
  'codex-variable-unset': warning('The variable that holds the token of a server or a provider is not set.'),
  'codex-sandbox-link': warning("A project's `.agents` or `.codex` is a link, so sandboxed commands fail."),
  'codex-legacy-profile': error('A `[profiles.NAME]` table or a `profile` key, which Codex refuses.'),
  'codex-project-untrusted': warning("A project's Codex files are ignored until the project is trusted."),
  'codex-needs-real-file': error('A skill, subagent or rules file is a link, which Codex cannot use.'),
  'codex-agent-invalid': error('A subagent file is malformed, so Codex drops the subagent.'),
  'codex-rules-syntax': error('A rules file is malformed, so Codex does not start.'),
  'codex-rule-never-matches': warning(
    'A pattern holds a wildcard, or several words in one item, which Codex takes as plain text.',
  ),
  'codex-permissions-off': warning(
    "A `sandbox_mode` in a file with higher priority switches a permission profile's denials off.",
  ),
  'codex-permissions-unusable': error('Under the permission profile in use, every command fails.'),
  'codex-permission-ineffective': warning('An entry of a permission profile does not deny or grant what it names.'),
  'codex-only-skill': info('Codex has skills that Claude Code does not.'),
  'codex-skill-search-cut': info('A skills folder holds more folders than Codex searches.'),
  'codex-skill-duplicate': warning('Codex lists two skills under one name.'),
};
