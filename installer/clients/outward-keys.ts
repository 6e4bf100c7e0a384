// Settings that would let a client reach out of a throwaway copy of its configuration.
import { names } from './shape.ts';

/** They fetch credentials, reach a service, write outside the copy, or would keep the probe from being tried. */
export const CLAUDE_OUTWARD_KEYS = names(`
  apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh customHeadersHelper otelHeadersHelper proxyAuthHelper
  processWrapper policyHelper forceLoginMethod forceLoginOrgUUID forceLoginGatewayUrl enabledPlugins
  extraKnownMarketplaces additionalMarketplaces mcpServers managedMcpServers autoMemoryDirectory plansDirectory agent
  allowedHttpHookUrls`);

/** In `env`, these move an endpoint or a folder. */
export const OUTWARD_VARIABLES =
  /^(?:ANTHROPIC|AWS|AZURE|GOOGLE|OTEL|XDG|CLAUDE(?!_CODE_DISABLE))_|PROXY$|^(?:HOME|CODEX_HOME|TMPDIR)$/i;

/** They reach a service, hold credentials, or name places outside the copy. */
export const CODEX_OUTWARD_KEYS = names(`
  model_provider model_providers openai_base_url chatgpt_base_url oss_provider mcp_servers mcp_enterprise_managed_auth
  plugins marketplaces apps otel analytics cloud notify forced_login_method forced_chatgpt_workspace_id
  cli_auth_credentials_store shell_environment_policy log_dir sqlite_home rollout_trace experimental_thread_store
  experimental_thread_store_endpoint default_permissions permissions model_instructions_file model_catalog_json
  experimental_compact_prompt_file`);
