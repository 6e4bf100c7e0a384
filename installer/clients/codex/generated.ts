// biome-ignore-all format: generated from the pinned client. Do not edit; run `npm run tables`.
import { each, lazyTable, mapOf, names, oneOf, STRINGS } from '../shape.ts';

export const CODEX_EVENTS = names(`
  PreModelRequest PostModelRequest PreToolUse PermissionRequest PostToolUse PreCompact PostCompact SessionStart
  SessionEnd UserPromptSubmit SubagentStart SubagentStop Stop Interrupt`);
export const CODEX_TOOLS = names(`
  apply_patch clock__curr_time exec exec_command followup_task interrupt_agent list_agent_models list_agents
  list_mcp_resource_templates list_mcp_resources read_mcp_resource request_user_input_async send_message
  send_message_to_user_async sleep spawn_agent tool_search view_image wait wait_agent web_search write_stdin`);
export const CODEX_CATALOG = names(`
  gpt-6.3-astra gpt-6.2-sol gpt-6.2-astra gpt-6-astra gpt-6.1-sol gpt-6.1-terra gpt-6-sol gpt-6-luna gpt-5.6-sol
  gpt-5.6-terra gpt-5.6-luna gpt-daybreak-blue-latest gpt-daybreak-red-latest gpt-5.5 codex-auto-review`);
export const CATALOG_EFFORTS = names(`low medium high xhigh max ultra persistent`);

export const LISTED_CONFIG = lazyTable(() => ({
  ...each(mapOf('any'), `agents apps audio auto_review browser_use cloud code_mode computer_use desktop
    experimental_thread_store feedback ghost_snapshot goals hooks marketplaces mcp_enterprise_managed_auth memories
    notice orchestrator otel permissions plugins realtime responses responses_api_metadata rollout_trace skills
    tool_suggest tools windows`),
  ...each('boolean', `allow_login_shell allow_symlinked_codex_home check_for_update_on_startup daybreak
    disable_paste_burst experimental_use_unified_exec_tool hide_agent_reasoning include_apps_instructions
    include_collaboration_mode_instructions include_environment_context include_environment_context_time
    include_permissions_instructions show_raw_agent_reasoning suppress_unstable_features_warning`),
  ...each('string', `apps_mcp_product_sku chatgpt_base_url compact_prompt default_permissions developer_instructions
    experimental_compact_prompt_file experimental_realtime_start_instructions experimental_realtime_webrtc_call_base_url
    experimental_realtime_ws_backend_prompt experimental_realtime_ws_base_url experimental_realtime_ws_model
    experimental_realtime_ws_startup_context experimental_thread_store_endpoint instructions js_repl_node_path log_dir
    mcp_oauth_callback_url model model_catalog_json model_instructions_file model_provider model_reasoning_effort
    openai_base_url oss_provider plan_mode_reasoning_effort profile review_model service_tier sqlite_home`),
  ...each('count', `background_terminal_max_timeout mcp_oauth_callback_port mcp_optional_startup_grace_ms
    model_post_turn_compact_threshold_percent project_doc_max_bytes thread_unload_delay_secs tool_output_token_limit`),
  ...each(STRINGS, `js_repl_node_module_dirs notify project_doc_fallback_filenames project_root_markers`),
  ...each('number', `model_auto_compact_token_limit model_context_window`),
  approvals_reviewer: oneOf(`user auto_review guardian_subagent`),
  cli_auth_credentials_store: oneOf(`file keyring auto ephemeral`),
  file_opener: oneOf(`vscode vscode-insiders windsurf cursor none`), forced_chatgpt_workspace_id: 'any',
  forced_login_method: oneOf(`chatgpt api`), mcp_oauth_credentials_store: oneOf(`auto file keyring disabled`),
  model_auto_compact_token_limit_scope: oneOf(`total body_after_prefix`),
  model_reasoning_summary: oneOf(`auto concise detailed none`), model_verbosity: oneOf(`low medium high`),
  personality: oneOf(`none friendly pragmatic`), web_search: oneOf(`disabled cached indexed live`),
}));
