// Names that Codex takes in config.toml and does not list. They are tried on it, and it decides what each holds.

import { names } from '../../installer/clients/shape.ts';
import type { Hints } from './learn-shape.ts';

/** Codex refuses any other key in these, so each list has to be whole. */
const FEATURE_KEYS = {
  apps_mcp_path_override: 'enabled path',
  async_compaction: 'enabled model_async_compact_threshold_percent',
  code_mode: `enabled default_exec_yield_time_ms experimental_show_cell_overhead tool_input_schema_max_bytes
    excluded_tool_namespaces direct_only_tool_namespaces`,
  code_mode_host: 'enabled disable_in_process_fallback',
  context_management: 'experimental_mode',
  current_time_reminder: 'enabled reminder_interval_seconds clock_source delivery_mode sleep_tool',
  guardianv2: `async_elastic_budgeting async_elastic_sections sync_elastic_budgeting sync_elastic_sections
    transcript_mode async_classifier_mode async_classifier_conversation_token_limit enabled free_guardian thread_context
    persist_scores classifier_instructions review_threshold max_tool_call_lag reasoning_effort max_action_tokens
    max_classifier_instruction_tokens reuse_parent_compaction max_parent_compaction_tokens review_scope transcript`,
  guardianv3: `shadow_board_limit_mib message_board_in_memory enabled shadow_enabled housekeeper reviewer
    max_instruction_tokens`,
  multi_agent_v2: `enabled max_concurrent_threads_per_session min_wait_timeout_ms max_wait_timeout_ms
    default_wait_timeout_ms usage_hint_enabled usage_hint_text root_agent_usage_hint_text subagent_usage_hint_text
    subagent_developer_instructions preserve_fork_prefix multi_agent_mode_hint_text tool_namespace
    hide_spawn_agent_metadata expose_spawn_agent_environment_ids expose_spawn_agent_model_overrides
    expose_spawn_agent_service_tier wait_agent_enabled interrupt_at_item_boundary disable_native_tools
    disable_direct_message message_board_in_memory message_board_remote non_code_mode_only`,
  network_proxy: `enabled proxy_url enable_socks5 transparent_tcp socks_url enable_socks5_udp allow_upstream_proxy
    dangerously_allow_non_loopback_proxy dangerously_allow_all_unix_sockets mode domains unix_sockets
    allow_local_binding credential_broker credentials`,
  non_prefixed_mcp_tool_names: 'enabled server_names',
  rollout_budget: `enforce_limit enabled limit_tokens limit_budget reminder_at_context_start
    reminder_at_remaining_tokens sampling_token_weight prefill_token_weight`,
  send_message_to_user_async: 'root_agent subagents direct_only',
  sleep_tool: 'enabled mode',
  token_budget: `enabled use_history_notes_extension context_window_as_tool_output reminder_threshold_tokens
    reminder_message_template guidance_message auto_compact_fallback_prompt auto_compact_fallback_buffer_tokens`,
};

export const HINTS: Hints = {
  keys: names(`
    allow_local_binding allow_upstream_proxy approval_mode approvals_reviewer apps args auth auth_refresh
    authorization_server_issuer auto_provision bearer_token bearer_token_env_var bundled callback_port callback_url
    client_id client_secret config credential_export credentials cwd dangerously_allow_all_unix_sockets
    dangerously_allow_non_loopback_proxy default_tools_approval_mode default_tools_enabled description
    destructive_enabled disabled_tools domains enable_socks5 enable_socks5_udp enabled enabled_tools env
    env_http_headers env_vars experimental_request_user_input extends filesystem glob_scan_max_depth http_headers
    http_headers_helper http_headers_helper_env_vars ignore_untracked_files_over_bytes include_instructions label
    large_untracked_dir_warning_threshold links max_context_tokens max_threads mcp_servers mitm mode name network
    no_memories_if_mcp_or_web_search oauth oauth_resource omit_tools_from open_world_enabled output_token_limit path
    profile proxy_url region release_id remote_plugin_id required scopes socks_url startup_readiness
    startup_timeout_ms startup_timeout_sec supports_parallel_tool_calls timeout_ms token_endpoint_auth_method
    tool_input_schema_max_bytes tool_registry tools transparent_tcp unix_sockets update_plan url voice whimsy
    workspace_roots`),
  keysAt: {
    ...Object.fromEntries(Object.entries(FEATURE_KEYS).map(([name, keys]) => [`features.${name}`, names(keys)])),
    'mcp_servers.*.env_vars.[]': ['source'],
  },
  words: names(`
    after_user_or_tool_output allow always_on any_inference conversation deny external full high json limited line low
    medium model_driven none read snapshot system write`),
  bases: {
    'mcp_servers.*': { command: 'true' },
    'mcp_servers.*.env_vars.[]': { name: 'ANY' },
    'model_providers.*': { name: 'any' },
  },
  skipped: names('hooks profiles experimental_thread_store permissions.*.network.mitm'),
};
