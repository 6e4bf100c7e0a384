// biome-ignore-all format: generated from the pinned client. Do not edit; run `npm run tables`.
import { each, INTEGER, lazyTable, mapOf, names, oneOf, STRINGS, whole } from '../shape.ts';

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
export const USER_ONLY_KEYS = names(`
  apps_mcp_product_sku chatgpt_base_url experimental_realtime_webrtc_call_base_url experimental_realtime_ws_base_url
  model_provider model_providers notify openai_base_url otel profile profiles responses_api_metadata`);
export const PROFILE_KEYS = names(`
  analytics approval_policy approvals_reviewer chatgpt_base_url experimental_compact_prompt_file
  experimental_use_unified_exec_tool features include_apps_instructions include_collaboration_mode_instructions
  include_environment_context include_environment_context_time include_permissions_instructions js_repl_node_module_dirs
  js_repl_node_path model model_catalog_json model_instructions_file model_provider model_reasoning_effort
  model_reasoning_summary model_verbosity oss_provider personality plan_mode_reasoning_effort sandbox_mode service_tier
  tools tui web_search windows`);

export const LISTED_CONFIG = lazyTable(() => ({
  ...each('boolean', `allow_login_shell allow_symlinked_codex_home check_for_update_on_startup daybreak
    disable_paste_burst experimental_use_unified_exec_tool hide_agent_reasoning include_apps_instructions
    include_collaboration_mode_instructions include_environment_context include_environment_context_time
    include_permissions_instructions show_raw_agent_reasoning suppress_unstable_features_warning`),
  ...each({ keys: { enabled: 'boolean' } }, `analytics feedback`),
  ...each('string', `apps_mcp_product_sku chatgpt_base_url compact_prompt default_permissions developer_instructions
    experimental_compact_prompt_file experimental_realtime_start_instructions experimental_realtime_webrtc_call_base_url
    experimental_realtime_ws_backend_prompt experimental_realtime_ws_base_url experimental_realtime_ws_model
    experimental_realtime_ws_startup_context experimental_thread_store_endpoint instructions js_repl_node_path log_dir
    mcp_oauth_callback_url model model_catalog_json model_instructions_file model_provider openai_base_url oss_provider
    profile review_model service_tier sqlite_home`),
  ...each('count', `background_terminal_max_timeout mcp_optional_startup_grace_ms project_doc_max_bytes
    thread_unload_delay_secs tool_output_token_limit`),
  ...each('any', `experimental_thread_store hooks mcp_enterprise_managed_auth profiles`),
  ...each(STRINGS, `js_repl_node_module_dirs notify project_doc_fallback_filenames project_root_markers`),
  ...each(INTEGER, `model_auto_compact_token_limit model_context_window`),
  ...each('filled', `model_reasoning_effort plan_mode_reasoning_effort`),
  agents: lazyTable(() => ({
    ...each('boolean', `enabled interrupt_message`),
    ...each(whole(1), `max_concurrent_threads_per_session max_threads`), default_subagent_model: 'string',
    default_subagent_reasoning_effort: 'filled', job_max_runtime_seconds: 'count',
    max_depth: whole(-2147483648, 2147483647),
  }), { others: { keys: { ...each('string', `config_file description`), nickname_candidates: STRINGS } } }),
  approval_policy: { either: [oneOf(`on-failure on-request never`), lazyTable(() => ({
    granular: { keys: { ...each('boolean', `mcp_elicitations request_permissions rules sandbox_approval skill_approval`)
      }, required: ['sandbox_approval', 'rules', 'mcp_elicitations'] },
  }), { required: ['granular'], closed: true })] },
  approvals_reviewer: oneOf(`user auto_review guardian_subagent`),
  apps: lazyTable(() => ({
    _default: lazyTable(() => ({
      ...each('boolean', `destructive_enabled enabled open_world_enabled`),
      approvals_reviewer: oneOf(`user auto_review guardian_subagent`),
      default_tools_approval_mode: oneOf(`auto prompt writes approve`),
    }), { orEmptyList: true }),
  }), { others: lazyTable(() => ({
    ...each('boolean', `default_tools_enabled destructive_enabled enabled open_world_enabled`),
    approvals_reviewer: oneOf(`user auto_review guardian_subagent`),
    default_tools_approval_mode: oneOf(`auto prompt writes approve`),
    links: mapOf(lazyTable(() => ({
      approvals_reviewer: oneOf(`user auto_review guardian_subagent`),
      default_tools_approval_mode: oneOf(`auto prompt writes approve`),
    }), { orEmptyList: true })),
    omit_tools_from: { list: oneOf(`code_mode deferred direct`) },
    tools: mapOf(lazyTable(() => ({
      approval_mode: oneOf(`auto prompt writes approve`),
      approvals_reviewer: oneOf(`user auto_review guardian_subagent`), enabled: 'boolean',
    }), { orEmptyList: true })),
  }), { orEmptyList: true }) }),
  audio: lazyTable(() => ({
    ...each('string', `microphone speaker`),
    microphone_channel: { either: [whole(1, 65535), { list: whole(1, 65535) }] },
  })),
  auto_review: lazyTable(() => ({
    ...each('string', `experimental_conversation_history_prompt policy`), circuit_break_action: oneOf(`default strict`),
    conversation_history_max_output_tokens: whole(1), timeout_ms: whole(0, 4294967295),
  })),
  browser_use: lazyTable(() => ({
    allow_history_access: 'boolean',
    default_origin_policy: { keys: { ...each(oneOf(`allow deny`), `access downloads full_cdp_access uploads`) } },
    origins: mapOf({ keys: { ...each(oneOf(`allow deny`), `access downloads full_cdp_access uploads`) } }),
  })),
  cli_auth_credentials_store: oneOf(`file keyring auto ephemeral`),
  cloud: { keys: { skills: { keys: { enabled: 'boolean' } } } },
  code_mode: { keys: { heartbeat_interval_s: whole(0, 4294967295) } },
  computer_use: lazyTable(() => ({
    default_app_access: oneOf(`allow deny`), macos: { keys: { bundle_ids: mapOf(oneOf(`allow deny`)) } },
    windows: lazyTable(() => ({
      aumids: mapOf(oneOf(`allow deny`)),
      exes: { list: { keys: { ...each('string', `binary_name product_name publisher_name`), access: oneOf(`allow deny`)
        }, required: ['publisher_name', 'product_name', 'access'] } },
    })),
  })),
  desktop: mapOf('any'),
  features: lazyTable(() => ({
    apps_mcp_path_override: { either: ['boolean', { keys: { enabled: 'boolean', path: 'string' }, closed: true }] },
    async_compaction: { either: ['boolean', { keys: { enabled: 'boolean', model_async_compact_threshold_percent:
      whole(1, 100) }, closed: true }] },
    code_mode: { either: ['boolean', lazyTable(() => ({
      ...each(STRINGS, `direct_only_tool_namespaces excluded_tool_namespaces`),
      ...each('boolean', `enabled experimental_show_cell_overhead`), default_exec_yield_time_ms: 'count',
      tool_input_schema_max_bytes: whole(1),
    }), { closed: true })] },
    code_mode_host: { either: ['boolean', { keys: { ...each('boolean', `disable_in_process_fallback enabled`) }, closed:
      true }] },
    context_management: { either: ['boolean', { keys: { experimental_mode: 'boolean' }, closed: true }] },
    current_time_reminder: { either: ['boolean', lazyTable(() => ({
      ...each('boolean', `enabled sleep_tool`), clock_source: oneOf(`external system`),
      delivery_mode: oneOf(`after_user_or_tool_output any_inference`), reminder_interval_seconds: 'count',
    }), { closed: true })] },
    guardianv2: { either: ['boolean', lazyTable(() => ({
      ...each('boolean', `async_elastic_budgeting enabled free_guardian persist_scores reuse_parent_compaction
        sync_elastic_budgeting thread_context`),
      ...each(mapOf('any'), `async_elastic_sections review_scope sync_elastic_sections transcript`),
      ...each(whole(100, 100000), `max_action_tokens max_classifier_instruction_tokens max_parent_compaction_tokens`),
      async_classifier_conversation_token_limit: whole(1), async_classifier_mode: oneOf(`conversation snapshot`),
      classifier_instructions: 'string', max_tool_call_lag: 'count', reasoning_effort: 'filled',
      review_threshold: { from: 0, to: 1, whole: false }, transcript_mode: oneOf(`json line`),
    }), { closed: true })] },
    guardianv3: { either: ['boolean', lazyTable(() => ({
      ...each('boolean', `enabled message_board_in_memory shadow_enabled`),
      ...each(mapOf('any'), `housekeeper reviewer`), max_instruction_tokens: 'count',
      shadow_board_limit_mib: whole(1, 4294967295),
    }), { closed: true })] },
    multi_agent_v2: { either: ['boolean', lazyTable(() => ({
      ...each(whole(0, 3600000), `default_wait_timeout_ms max_wait_timeout_ms min_wait_timeout_ms`),
      ...each('boolean', `disable_direct_message disable_native_tools enabled expose_spawn_agent_environment_ids
        expose_spawn_agent_model_overrides expose_spawn_agent_service_tier hide_spawn_agent_metadata
        interrupt_at_item_boundary message_board_in_memory non_code_mode_only preserve_fork_prefix usage_hint_enabled
        wait_agent_enabled`),
      ...each('string', `multi_agent_mode_hint_text root_agent_usage_hint_text subagent_developer_instructions
        subagent_usage_hint_text usage_hint_text`),
      max_concurrent_threads_per_session: whole(1), message_board_remote: 'any', tool_namespace: 'filled',
    }), { closed: true })] },
    network_proxy: { either: ['boolean', lazyTable(() => ({
      ...each('boolean', `allow_local_binding allow_upstream_proxy credential_broker dangerously_allow_all_unix_sockets
        dangerously_allow_non_loopback_proxy enable_socks5 enable_socks5_udp enabled transparent_tcp`),
      ...each(mapOf(oneOf(`allow deny`)), `domains unix_sockets`), ...each('string', `proxy_url socks_url`),
      credentials: mapOf({ keys: { ...each(STRINGS, `env patterns url_prefixes`), auth: { list: 'any' } }, closed: true,
        orEmptyList: true }),
      mode: oneOf(`full limited`),
    }), { closed: true })] },
    non_prefixed_mcp_tool_names: { either: ['boolean', { keys: { enabled: 'boolean', server_names: STRINGS }, closed:
      true }] },
    rollout_budget: { either: ['boolean', lazyTable(() => ({
      ...each('boolean', `enabled enforce_limit reminder_at_context_start`),
      ...each({ from: -Infinity, to: Infinity, whole: false }, `limit_budget prefill_token_weight
        sampling_token_weight`),
      limit_tokens: INTEGER, reminder_at_remaining_tokens: { list: INTEGER },
    }), { closed: true })] },
    runtime_agent_instances: { either: ['boolean', mapOf('any')] },
    send_message_to_user_async: { either: ['boolean', { keys: { ...each('boolean', `direct_only root_agent subagents`)
      }, closed: true }] },
    sleep_tool: { either: ['boolean', { keys: { enabled: 'boolean', mode: oneOf(`always_on model_driven`) }, closed:
      true }] },
    token_budget: { either: ['boolean', lazyTable(() => ({
      ...each(INTEGER, `auto_compact_fallback_buffer_tokens reminder_threshold_tokens`),
      ...each('string', `auto_compact_fallback_prompt guidance_message reminder_message_template`),
      ...each('boolean', `context_window_as_tool_output enabled use_history_notes_extension`),
    }), { closed: true })] },
    tool_registry: { keys: { ...each('boolean', `error_on_tool_collisions turn_metadata_includes_tool_info`) }, closed:
      true },
  }), { others: 'boolean' }),
  file_opener: oneOf(`vscode vscode-insiders windsurf cursor none`),
  forced_chatgpt_workspace_id: { either: ['string', STRINGS] }, forced_login_method: oneOf(`chatgpt api`),
  ghost_snapshot: lazyTable(() => ({
    ...each(INTEGER, `ignore_large_untracked_dirs ignore_large_untracked_files ignore_untracked_files_over_bytes
      large_untracked_dir_warning_threshold`),
    disable_warnings: 'boolean',
  })),
  goals: { keys: { max_goal_token_budget: whole(1) } },
  history: { keys: { max_bytes: 'count', persistence: oneOf(`save-all none`) }, orEmptyList: true },
  marketplaces: mapOf(lazyTable(() => ({
    ...each('string', `last_revision last_updated ref source`), auto_update: 'boolean', source_type: oneOf(`git local`),
    sparse_paths: STRINGS,
  }), { orEmptyList: true })),
  mcp_oauth_callback_port: whole(0, 65535), mcp_oauth_credentials_store: oneOf(`auto file keyring disabled`),
  mcp_servers: mapOf(lazyTable(() => ({
    ...each(STRINGS, `args disabled_tools enabled_tools scopes`),
    ...each('string', `bearer_token bearer_token_env_var command cwd environment_id http_headers_helper name
      oauth_resource url`),
    ...each('boolean', `enabled required supports_parallel_tool_calls`),
    ...each(mapOf('string'), `env env_http_headers http_headers`),
    ...each({ from: 0, to: Infinity, whole: false }, `startup_timeout_sec tool_timeout_sec`),
    auth: oneOf(`oauth chatgpt ema_auth`), default_tools_approval_mode: oneOf(`auto prompt writes approve`),
    env_vars: { list: { either: ['string', { keys: { ...each('string', `name source`) }, closed: true }] } },
    http_headers_helper_env_vars: 'any',
    oauth: lazyTable(() => ({
      ...each('string', `authorization_server_issuer callback_url client_id client_secret`),
      callback_port: whole(0, 65535), token_endpoint_auth_method: oneOf(`client_secret_basic client_secret_post`),
    }), { orEmptyList: true }),
    omit_tools_from: { list: oneOf(`code_mode deferred direct`) }, startup_readiness: oneOf(`connection catalog`),
    startup_timeout_ms: 'count', tool_input_schema_max_bytes: whole(1),
    tools: mapOf({ keys: { approval_mode: oneOf(`auto prompt writes approve`), output_token_limit: whole(1) },
      orEmptyList: true }),
  }))),
  memories: lazyTable(() => ({
    ...each('string', `consolidation_model consolidation_service_tier extract_model`),
    ...each('boolean', `dedicated_tools disable_on_external_context dual_write generate_memories
      no_memories_if_mcp_or_web_search use_memories`),
    ...each('count', `max_raw_memories_for_consolidation max_rollouts_per_startup`),
    ...each(INTEGER, `max_rollout_age_days max_unused_days min_rate_limit_remaining_percent min_rollout_idle_hours`),
    version: oneOf(`v1 v2`),
  })),
  model_auto_compact_token_limit_scope: oneOf(`total body_after_prefix`),
  model_post_turn_compact_threshold_percent: whole(0, 100),
  model_providers: mapOf(lazyTable(() => ({
    ...each('string', `base_url credential_file env_key env_key_instructions experimental_bearer_token location
      model_catalog_url project_id usage_url`),
    ...each(mapOf('string'), `env_http_headers http_headers query_params`),
    ...each('count', `request_max_retries stream_idle_timeout_ms stream_max_retries websocket_connect_timeout_ms`),
    ...each('boolean', `requires_openai_auth supports_standalone_web_search supports_websockets`),
    auth: { keys: { args: STRINGS, command: 'filled', cwd: 'string', refresh_interval_ms: 'count', timeout_ms: whole(1)
      }, required: ['command'] },
    aws: lazyTable(() => ({
      ...each({ keys: { args: STRINGS, command: 'string', timeout_ms: whole(1) }, required: ['command'] }, `auth_refresh
        credential_export`),
      ...each('string', `profile region`),
    })),
    capabilities: { keys: { ...each('boolean', `cyber_access_programs external_web_access`), remote_compaction:
      oneOf(`unsupported v2`) } },
    gateway_oauth: 'any', name: 'filled', wire_api: oneOf(`responses`),
  }))),
  model_reasoning_summary: oneOf(`auto concise detailed none`), model_verbosity: oneOf(`low medium high`),
  notice: lazyTable(() => ({
    ...each('boolean', `fast_default_opt_out hide_full_access_warning hide_gov_cloud_guidance
      hide_gpt-5.1-codex-max_migration_prompt hide_gpt5_1_migration_prompt hide_rate_limit_model_nudge
      hide_world_writable_warning`),
    external_config_migration_prompts: lazyTable(() => ({
      home: 'boolean', home_last_prompted_at: INTEGER, project_last_prompted_at: mapOf(INTEGER),
      projects: mapOf('boolean'),
    })),
    model_migrations: mapOf('string'),
  })),
  orchestrator: { keys: { ...each({ keys: { enabled: 'boolean' } }, `mcp skills`) } },
  otel: lazyTable(() => ({
    ...each('string', `environment headers_helper`),
    ...each({ either: [oneOf(`none gateway statsig`), lazyTable(() => ({
      'otlp-http': lazyTable(() => ({
        endpoint: 'string', headers: mapOf('string'), protocol: oneOf(`binary json`),
        tls: { keys: { ...each('string', `ca-certificate client-certificate client-private-key`) } },
      }), { required: ['endpoint', 'protocol'] }),
    }), { required: ['otlp-http'], closed: true }), lazyTable(() => ({
      'otlp-grpc': lazyTable(() => ({
        endpoint: 'string', headers: mapOf('string'),
        tls: { keys: { ...each('string', `ca-certificate client-certificate client-private-key`) } },
      }), { required: ['endpoint'] }),
    }), { required: ['otlp-grpc'], closed: true })] }, `exporter metrics_exporter trace_exporter`),
    ...each('boolean', `log_agent_responses log_guardian_assessments log_sse_deltas log_user_prompt`),
    headers_helper_refresh_interval_ms: whole(1), span_attributes: mapOf('string'),
    tool_result: { keys: { max_bytes: 'count' }, orEmptyList: true }, tracestate: mapOf(mapOf('string')),
  })),
  permissions: mapOf(lazyTable(() => ({
    ...each('string', `description extends`), credentials: { keys: {  }, others: 'any', orEmptyList: true },
    filesystem: { keys: { glob_scan_max_depth: 'count' }, others: { either: [oneOf(`deny none read write`),
      mapOf(oneOf(`deny none read write`))] } },
    network: lazyTable(() => ({
      ...each('boolean', `allow_local_binding allow_upstream_proxy dangerously_allow_all_unix_sockets
        dangerously_allow_non_loopback_proxy enable_socks5 enable_socks5_udp enabled transparent_tcp`),
      ...each(mapOf(oneOf(`allow deny`)), `domains unix_sockets`), ...each('string', `proxy_url socks_url`),
      mitm: 'any', mode: oneOf(`limited full`),
    })),
    workspace_roots: mapOf('boolean'),
  }))),
  personality: oneOf(`none friendly pragmatic`),
  plugins: mapOf(lazyTable(() => ({
    ...each('boolean', `auto_provision enabled`), ...each('string', `release_id remote_plugin_id`),
    apps: mapOf(lazyTable(() => ({
      ...each('boolean', `default_tools_enabled destructive_enabled enabled open_world_enabled`),
      approvals_reviewer: oneOf(`user auto_review guardian_subagent`),
      default_tools_approval_mode: oneOf(`auto prompt writes approve`),
      links: mapOf(lazyTable(() => ({
        approvals_reviewer: oneOf(`user auto_review guardian_subagent`),
        default_tools_approval_mode: oneOf(`auto prompt writes approve`),
      }), { orEmptyList: true })),
      omit_tools_from: { list: oneOf(`code_mode deferred direct`) },
      tools: mapOf(lazyTable(() => ({
        approval_mode: oneOf(`auto prompt writes approve`),
        approvals_reviewer: oneOf(`user auto_review guardian_subagent`), enabled: 'boolean',
      }), { orEmptyList: true })),
    }), { orEmptyList: true })),
    mcp_servers: mapOf(lazyTable(() => ({
      ...each(STRINGS, `disabled_tools enabled_tools`),
      default_tools_approval_mode: oneOf(`auto prompt writes approve`), enabled: 'boolean',
      tools: mapOf({ keys: { approval_mode: oneOf(`auto prompt writes approve`), output_token_limit: whole(1) },
        orEmptyList: true }),
    }), { orEmptyList: true })),
  }), { orEmptyList: true })),
  projects: mapOf({ keys: { trust_level: oneOf(`trusted untrusted`) } }),
  realtime: lazyTable(() => ({
    transport: oneOf(`webrtc websocket`), type: oneOf(`conversational transcription`), version: oneOf(`v1 v2 v3`),
    voice: 'string',
  })),
  responses: { keys: { process_mode: oneOf(`streaming after_complete_response`) } },
  responses_api_metadata: mapOf('string'), rollout_trace: { keys: { ...each('count', `max_bytes max_payload_bytes`) } },
  sandbox_mode: oneOf(`read-only workspace-write danger-full-access`),
  sandbox_workspace_write: { keys: { ...each('boolean', `exclude_slash_tmp exclude_tmpdir_env_var network_access`),
    writable_roots: STRINGS }, orEmptyList: true },
  shell_environment_policy: lazyTable(() => ({
    ...each(STRINGS, `exclude include_only`), ...each('boolean', `experimental_use_profile ignore_default_excludes`),
    filters: mapOf(oneOf(`include exclude`)), inherit: oneOf(`core all none`), set: mapOf('string'),
  })),
  skills: lazyTable(() => ({
    bundled: { keys: { enabled: 'boolean' }, orEmptyList: true },
    config: { list: { keys: { ...each('string', `name path`), enabled: 'boolean' }, required: ['enabled'] } },
    include_instructions: 'boolean', max_context_tokens: whole(1),
  }), { orEmptyList: true }),
  tool_suggest: lazyTable(() => ({
    ...each({ list: { keys: { id: 'string', type: oneOf(`connector plugin`) }, required: ['type', 'id'] } },
      `disabled_tools discoverables`),
  }), { orEmptyList: true }),
  tools: lazyTable(() => ({
    ...each({ keys: { enabled: 'boolean' }, orEmptyList: true }, `experimental_request_user_input update_plan`),
    web_search: { either: ['boolean', lazyTable(() => ({
      allowed_domains: STRINGS, context_size: oneOf(`high low medium`),
      location: { keys: { ...each('string', `city country region timezone`) } },
    }))] },
  })),
  tui: lazyTable(() => ({
    ...each(oneOf(`auto always never`), `alternate_screen copy_on_select`),
    ...each('boolean', `animations auto_recap collapse_turn_details copy_on_select_clear_selection disable_paste_burst
      fullscreen_transcript question_esc_back raw_output_mode screen_reader_detection_done show_server_version_notice
      show_tooltips status_line_use_colors vim_mode_default whimsy`),
    ...each(mapOf(mapOf('string')), `default_cloud_environments default_hosts`), ...each('string', `pet theme`),
    ...each(STRINGS, `status_line terminal_title`), agents_overview_grouping: oneOf(`project status model`),
    effects: { keys: { ...each('boolean', `effort progress shimmer starfield title welcome`) }, orEmptyList: true },
    keymap: lazyTable(() => ({
      agents: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `archive delete fork hide new_task new_worktree next_group
          previous_group rename resume search stop toggle_grouping toggle_pin`),
      })),
      approval: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `approve approve_for_prefix approve_for_session cancel
          decline deny open_fullscreen open_thread`),
      })),
      chat: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `decrease_reasoning_effort edit_queued_message
          increase_reasoning_effort interrupt_turn next_permission_mode open_presets previous_permission_mode
          prompt_stack_back scroll_down scroll_up skip_question toggle_voice toggle_voice_mute`),
      })),
      composer: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `history_search_next history_search_previous queue redo
          submit toggle_shortcuts undo`),
      })),
      editor: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `delete_backward delete_backward_word delete_forward
          delete_forward_word insert_newline kill_line_end kill_line_start kill_whole_line move_down move_left
          move_line_end move_line_start move_right move_up move_word_left move_word_right yank`),
      })),
      global: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `change_host choose_cloud_environment clear_terminal
          close_sidebar_tab copy equalize_pane_widths find_transcript focus_activity focus_main_composer focus_pane_left
          focus_pane_right focus_sidebar_content focus_sidebar_tabs hide_pane leader maximize_pane_width
          minimize_pane_width move_divider_left move_divider_right open_agents open_external_editor open_transcript
          queue resize_panes select_transcript sidebar_down sidebar_up submit toggle_fast_mode toggle_pane_zoom
          toggle_raw_output toggle_shortcuts toggle_side_conversation toggle_vim_mode`),
      })),
      list: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `accept cancel jump_bottom jump_top move_down move_left
          move_right move_up page_down page_up`),
      })),
      pager: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `close close_transcript find half_page_down half_page_up
          jump_bottom jump_top mark_markdown page_down page_up scroll_down scroll_up`),
      })),
      vim_normal: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `append_after_cursor append_line_end cancel_operator
          change_to_line_end delete_char delete_char_backward delete_to_line_end enter_insert enter_replace_mode
          find_backward find_forward insert_line_start jump_bottom jump_top move_down move_left move_line_end
          move_line_start move_right move_up move_word_backward move_word_end move_word_forward open_line_above
          open_line_below paste_after paste_before redo repeat_last_change replace_char start_change_operator
          start_delete_operator start_yank_operator substitute_char substitute_line till_backward till_forward undo
          yank_line`),
      })),
      vim_operator: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `cancel delete_line motion_down motion_find_backward
          motion_find_forward motion_jump_bottom motion_jump_top motion_left motion_line_end motion_line_start
          motion_right motion_till_backward motion_till_forward motion_up motion_word_backward motion_word_end
          motion_word_forward select_around_text_object select_inner_text_object yank_line`),
      })),
      vim_search: { keys: { ...each({ either: ['filled', { list: 'filled' }] }, `backward forward next previous`) } },
      vim_text_object: lazyTable(() => ({
        ...each({ either: ['filled', { list: 'filled' }] }, `backtick big_word braces brackets cancel double_quote
          parentheses single_quote word`),
      })),
    }), { orEmptyList: true }),
    max_conversation_width: whole(20, 65535), model_availability_nux: mapOf(whole(0, 4294967295)),
    mouse_scroll_speed: 'positive', notification_condition: oneOf(`unfocused always`),
    notification_method: oneOf(`auto osc9 osc777 bel`), notifications: { either: ['boolean', STRINGS] },
    pet_anchor: oneOf(`composer screen-bottom`),
    presets: mapOf({ keys: { ...each('string', `input label`) }, required: ['input'] }),
    rendering: { keys: { ...each('boolean', `lists math mermaid tables`) }, orEmptyList: true },
    resume_cwd: oneOf(`current session`), right_click_paste: oneOf(`auto on off`),
    session_picker_view: oneOf(`comfortable dense`), sidebar_width_percent: whole(0, 255), status_line_provider: 'any',
    terminal_resize_reflow_max_rows: 'count',
  })),
  web_search: oneOf(`disabled cached indexed live`),
  windows: { keys: { allow_mxc: 'boolean', sandbox: oneOf(`elevated unelevated mxc`) } },
}));
