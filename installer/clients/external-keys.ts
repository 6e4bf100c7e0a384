// Settings that would let a client reach outside the throwaway copy of its configuration in which `doctor --live` runs
// it.
import { names } from './shape.ts';

/** These fetch credentials, reach a service, write outside the copy, or would stop the test call from running. */
export const CLAUDE_EXTERNAL_KEYS = names(`
  apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh customHeadersHelper otelHeadersHelper proxyAuthHelper
  processWrapper policyHelper forceLoginMethod forceLoginOrgUUID forceLoginGatewayUrl enabledPlugins
  extraKnownMarketplaces additionalMarketplaces mcpServers managedMcpServers autoMemoryDirectory plansDirectory agent
  allowedHttpHookUrls`);

/** These count only in an administrator's files. They choose the provider, or fetch policy from elsewhere. */
export const CLAUDE_EXTERNAL_POLICY = names(`
  allowedProviders inferenceIdpOidc policyHelpers forceRemoteSettingsRefresh wslInheritsWindowsSettings
  modelCatalogUrl`);

/** In `env`, these move an endpoint or a folder. */
export const EXTERNAL_VARIABLES =
  /^(?:ANTHROPIC|AWS|AZURE|GOOGLE|OTEL|XDG|CLAUDE(?!_CODE_DISABLE))_|(?:PROXY|ENDPOINT)$|^(?:HOME|CODEX_HOME|TMPDIR)$/i;

/** Exceptions to the pattern above: these only choose a model or a limit. */
export const MODEL_VARIABLES = /_MODEL(?:_|$)|_MAX_/;

/** These reach a service, hold credentials, or name places outside the copy. */
export const CODEX_EXTERNAL_KEYS = names(`
  model_provider model_providers openai_base_url chatgpt_base_url oss_provider mcp_servers mcp_enterprise_managed_auth
  plugins marketplaces apps otel analytics cloud notify forced_login_method forced_chatgpt_workspace_id
  cli_auth_credentials_store shell_environment_policy log_dir sqlite_home rollout_trace experimental_thread_store
  experimental_thread_store_endpoint default_permissions permissions model_instructions_file model_catalog_json
  experimental_compact_prompt_file`);

/** The keys of the list above that are harmless in an administrator's file, which is not copied. */
export const CODEX_LOCAL_KEYS = names(`
  shell_environment_policy default_permissions permissions model_instructions_file model_catalog_json
  experimental_compact_prompt_file`);

/** `doctor --live` overrides these keys of the system's config.toml. */
export const CODEX_OVERRIDDEN_KEYS = names(
  'model_provider model_providers openai_base_url oss_provider analytics notify mcp_servers',
);

/**
 * The keys of requirements.toml that only restrict, or act only on this machine. In that file `mcp_servers` and similar
 * keys are allow lists.
 */
export const CODEX_LOCAL_REQUIREMENTS = names(`
  allowed_approval_policies allowed_approvals_reviewers allowed_sandbox_modes allowed_permission_profiles
  allowed_web_search_modes allow_managed_hooks_only allow_login_shell allow_browser_and_computer_use allow_appshots
  allow_remote_control guardian_policy_config guardian_extra_policy features feature_requirements hooks rules
  permissions default_permissions remote_sandbox_config mcp_servers plugins marketplaces apps models model_catalog_json
  auto_review browser_use computer_use in_app_browser windows feedback enforce_residency check_for_update_on_startup
  additional_developer_instructions`);
