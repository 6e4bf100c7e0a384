// The keys of config.toml and of profile files. A value that does not fit its shape stops Codex from starting.

import { each, mapOf, names, oneOf, STRINGS, type TableShape } from '../shape.ts';
import { SANDBOX_MODES } from './modes.ts';

/** The first releases that refuse these. */
export const RETIRED_IN = { profileTables: '0.134.0', untrustedPolicy: '0.149.0' } as const;

export const BUILT_IN_PROVIDERS = names('openai ollama lmstudio amazon-bedrock');

/** Dropped from a project's config.toml, trusted or not. */
export const USER_ONLY_KEYS = names(
  'notify profile profiles model_provider model_providers openai_base_url chatgpt_base_url otel',
);

const MCP_SERVER: TableShape = {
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

const COMMON = {
  ...each('string', 'model model_provider model_reasoning_effort service_tier'),
  approval_policy: {
    either: [oneOf('on-request never on-failure'), { keys: { granular: mapOf('any') }, required: ['granular'] }],
  },
  sandbox_mode: { oneOf: SANDBOX_MODES },
  model_reasoning_summary: oneOf('auto concise detailed none'),
  model_verbosity: oneOf('low medium high'),
  personality: oneOf('none friendly pragmatic'),
};

export const CODEX_CONFIG: TableShape = {
  keys: {
    ...COMMON,
    ...each(
      'string',
      `apps_mcp_product_sku chatgpt_base_url compact_prompt default_permissions developer_instructions
      experimental_compact_prompt_file experimental_realtime_start_instructions
      experimental_realtime_webrtc_call_base_url experimental_realtime_ws_backend_prompt
      experimental_realtime_ws_base_url experimental_realtime_ws_model experimental_realtime_ws_startup_context
      experimental_thread_store_endpoint instructions js_repl_node_path log_dir mcp_oauth_callback_url
      model_catalog_json model_instructions_file openai_base_url oss_provider plan_mode_reasoning_effort profile
      review_model sqlite_home`,
    ),
    ...each(
      'boolean',
      `allow_login_shell allow_symlinked_codex_home check_for_update_on_startup daybreak disable_paste_burst
      experimental_use_unified_exec_tool hide_agent_reasoning include_apps_instructions
      include_collaboration_mode_instructions include_environment_context include_environment_context_time
      include_permissions_instructions show_raw_agent_reasoning suppress_unstable_features_warning`,
    ),
    ...each(
      'count',
      `background_terminal_max_timeout mcp_oauth_callback_port mcp_optional_startup_grace_ms
      model_post_turn_compact_threshold_percent project_doc_max_bytes thread_unload_delay_secs tool_output_token_limit`,
    ),
    ...each(
      mapOf('any'),
      `agents apps audio auto_review browser_use cloud code_mode computer_use desktop experimental_thread_store
      feedback ghost_snapshot goals hooks marketplaces mcp_enterprise_managed_auth memories notice orchestrator otel
      permissions plugins realtime responses responses_api_metadata rollout_trace skills tool_suggest tools windows`,
    ),
    ...each('number', 'model_auto_compact_token_limit model_context_window'),
    ...each(STRINGS, 'js_repl_node_module_dirs notify project_doc_fallback_filenames project_root_markers'),
    analytics: { keys: { enabled: 'boolean' }, partial: true },
    approvals_reviewer: oneOf('user auto_review guardian_subagent'),
    cli_auth_credentials_store: oneOf('file keyring auto ephemeral'),
    features: mapOf({ either: ['boolean', mapOf('any')] }),
    file_opener: oneOf('vscode vscode-insiders windsurf cursor none'),
    forced_chatgpt_workspace_id: 'any',
    forced_login_method: oneOf('chatgpt api'),
    history: { keys: { persistence: oneOf('save-all none'), max_bytes: 'count' } },
    mcp_oauth_credentials_store: oneOf('auto file keyring disabled'),
    mcp_servers: mapOf(MCP_SERVER),
    model_auto_compact_token_limit_scope: oneOf('total body_after_prefix'),
    model_providers: mapOf({
      keys: { ...each('string', 'name base_url env_key'), wire_api: oneOf('responses') },
      partial: true,
    }),
    profiles: mapOf({ keys: COMMON, others: 'any' }),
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
    web_search: oneOf('disabled cached indexed live'),
  },
};

/** A subagent's file is a layer of configuration with a name. */
export const CODEX_AGENT: TableShape = {
  keys: { ...CODEX_CONFIG.keys, name: 'string', description: 'string', nickname_candidates: STRINGS },
};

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
