// The keys of config.toml and of profile files. A value that does not fit its shape stops Codex from starting.

import { each, lazyTable, mapOf, names, STRINGS, type TableShape } from '../shape.ts';
import { LISTED_CONFIG, PROFILE_KEYS } from './generated.ts';

/** The first releases that refuse these. */
export const RETIRED_IN = { profileTables: '0.134.0', untrustedPolicy: '0.149.0' } as const;

export const BUILT_IN_PROVIDERS = names('openai ollama lmstudio amazon-bedrock amazon-bedrock-runtime gcp');

/** The shape of each entry in a table whose keys the user picks. */
function entryOf(key: string): TableShape {
  const table = LISTED_CONFIG.keys[key];
  const entry = typeof table === 'object' && 'keys' in table ? table.others : undefined;
  return typeof entry === 'object' && 'keys' in entry ? entry : mapOf('any');
}

export const MCP_SERVER = (): TableShape => entryOf('mcp_servers');
export const CODEX_PROVIDER = (): TableShape => entryOf('model_providers');

/** A profile's `tui` has fewer keys than the top-level one, and Codex ignores the rest. */
const PROFILE = lazyTable(
  () =>
    Object.fromEntries(
      Object.entries(LISTED_CONFIG.keys).filter(([key]) => key !== 'tui' && PROFILE_KEYS.includes(key)),
    ),
  { others: 'any' },
);

const HOOK_STATE: TableShape = { keys: { enabled: 'boolean', trusted_hash: 'string' }, others: 'any' };

/** The events under `hooks` have a reader of their own. */
export const CODEX_CONFIG = lazyTable(() => ({
  ...LISTED_CONFIG.keys,
  hooks: { keys: { state: mapOf(HOOK_STATE) }, others: 'any' },
  profiles: mapOf(PROFILE),
}));

/** A subagent's file is a layer of configuration with a name. */
export const CODEX_AGENT = lazyTable(() => ({
  ...CODEX_CONFIG.keys,
  ...each('string', 'name description'),
  nickname_candidates: STRINGS,
}));

/** Top-level keys that people often append to the file. In TOML such a key lands in the last table by mistake. */
export const EVERYDAY_KEYS = names(`
  model model_provider model_reasoning_effort approval_policy sandbox_mode notify profile project_doc_max_bytes
  project_doc_fallback_filenames service_tier`);
/** Tables in which one of the `EVERYDAY_KEYS` is valid, or in which the user chooses the keys. */
export const NESTING_TABLES = names(
  'profiles agents apps desktop memories permissions plugins realtime audio auto_review cloud',
);
/** Keys that people write at the top level, each with the table that it belongs in. */
export const TABLE_OF = new Map([
  ['network_access', 'sandbox_workspace_write'],
  ['writable_roots', 'sandbox_workspace_write'],
  ['status_line', 'tui'],
  ['trust_level', 'projects."/path/to/project"'],
]);
