// The keys of config.toml and of profile files. A value that does not fit its shape stops Codex from starting.

import { each, lazyTable, mapOf, names, oneOf, STRINGS, type TableShape } from '../shape.ts';
import { LISTED_CONFIG } from './generated.ts';
import { SANDBOX_MODES } from './modes.ts';

/** The first releases that refuse these. */
export const RETIRED_IN = { profileTables: '0.134.0', untrustedPolicy: '0.149.0' } as const;

export const BUILT_IN_PROVIDERS = names('openai ollama lmstudio amazon-bedrock amazon-bedrock-runtime gcp');

/** Dropped from a project's config.toml, trusted or not. */
export const USER_ONLY_KEYS = names(
  'notify profile profiles model_provider model_providers openai_base_url chatgpt_base_url otel',
);

export const MCP_SERVER: TableShape = {
  keys: {
    ...each('string', 'command url cwd bearer_token_env_var'),
    ...each(STRINGS, 'args enabled_tools disabled_tools'),
    ...each(mapOf('string'), 'env http_headers env_http_headers'),
    ...each('number', 'startup_timeout_sec startup_timeout_ms tool_timeout_sec'),
    ...each('boolean', 'enabled required'),
    env_vars: { list: 'any' },
  },
  partial: true,
};

/** Codex's error for a wrong policy still offers `untrusted`, which it refuses. */
const MODES = {
  approval_policy: {
    either: [oneOf('on-request never on-failure'), { keys: { granular: mapOf('any') }, required: ['granular'] }],
  },
  sandbox_mode: { oneOf: SANDBOX_MODES },
};

const PROFILE_NAMES = names(`
  model model_provider model_reasoning_effort service_tier model_reasoning_summary model_verbosity personality`);
const PROFILE = lazyTable(() => {
  const listed = Object.entries(LISTED_CONFIG.keys).filter(([key]) => PROFILE_NAMES.includes(key));
  return { ...Object.fromEntries(listed), ...MODES };
}, 'any');

/** Keys of which Codex's errors tell too little. `npm run tables` leaves these out of generated.ts. */
export const HAND_WRITTEN_KEYS: TableShape['keys'] = {
  ...MODES,
  analytics: { keys: { enabled: 'boolean' }, partial: true },
  features: mapOf({ either: ['boolean', mapOf('any')] }),
  history: { keys: { persistence: oneOf('save-all none'), max_bytes: 'count' } },
  mcp_servers: mapOf(MCP_SERVER),
  model_providers: mapOf({
    keys: { ...each('string', 'name base_url env_key'), wire_api: oneOf('responses') },
    partial: true,
  }),
  profiles: mapOf(PROFILE),
  projects: mapOf({ keys: { trust_level: oneOf('trusted untrusted') } }),
  sandbox_workspace_write: {
    keys: { ...each('boolean', 'network_access exclude_tmpdir_env_var exclude_slash_tmp'), writable_roots: STRINGS },
  },
  shell_environment_policy: {
    keys: { ...each(STRINGS, 'exclude include_only'), inherit: oneOf('core all none'), set: mapOf('string') },
    partial: true,
  },
  tui: {
    keys: { status_line: STRINGS, animations: 'boolean', notifications: { either: ['boolean', STRINGS] } },
    partial: true,
  },
};

export const CODEX_CONFIG = lazyTable(() => ({ ...LISTED_CONFIG.keys, ...HAND_WRITTEN_KEYS }));

/** A subagent's file is a layer of configuration with a name. */
export const CODEX_AGENT = lazyTable(() => ({
  ...CODEX_CONFIG.keys,
  ...each('string', 'name description'),
  nickname_candidates: STRINGS,
}));

/** In TOML a key belongs to the table above it, so one that is added at the end of a file lands in the last table. */
export const EVERYDAY_KEYS = names(`
  model model_provider model_reasoning_effort approval_policy sandbox_mode notify profile project_doc_max_bytes
  project_doc_fallback_filenames service_tier`);
/** Tables in which a key of that name means something, or is the user's to choose. */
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
