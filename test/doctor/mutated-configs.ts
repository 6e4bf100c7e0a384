// Codex configs that differ from a sound one by a slip or two. The slips know nothing of dotrig's tables.
import { parse, stringify } from 'smol-toml';

/** Every program here is `true`, and every address is on loopback. */
const SOUND = `
model = "gpt-6.2-sol"
model_provider = "relay"
model_reasoning_effort = "high"
model_verbosity = "low"
model_context_window = 200000
model_instructions_file = "notes.md"
approval_policy = "on-request"
default_permissions = "mine"
web_search = "cached"
notify = ["true"]
project_doc_max_bytes = 65536
project_doc_fallback_filenames = ["CLAUDE.md"]
file_opener = "cursor"
cli_auth_credentials_store = "file"
history = { persistence = "save-all", max_bytes = 100000 }
sandbox_workspace_write = { network_access = true, writable_roots = ["/tmp"] }
shell_environment_policy = { inherit = "core", exclude = ["AWS_*"], set = { CI = "1" } }
tools = { web_search = { context_size = "low", location = { city = "Oslo" } } }
memories = { use_memories = true, max_unused_days = 30 }
notice = { hide_full_access_warning = true, model_migrations = { old = "new" } }
skills = { config = [{ name = "pdf", enabled = false }], bundled = { enabled = false } }
apps = { _default = { enabled = false }, mail = { default_tools_approval_mode = "prompt" } }
plugins = { "notes@market" = { enabled = false } }
marketplaces = { market = { source_type = "local", source = "/nowhere" } }
projects = { "/work/app" = { trust_level = "trusted" } }
hooks = { Stop = [{ hooks = [{ type = "command", command = "true", timeout = 5, onFailure = "continue" }] }] }
agents = { max_threads = 4, max_depth = 2, reviewer = { description = "Reviews", nickname_candidates = ["Ada"] } }
features = { memories = false, multi_agent_v2 = { enabled = false, max_concurrent_threads_per_session = 3 } }
otel = { environment = "dev", exporter = { otlp-http = { endpoint = "http://127.0.0.1:9/logs", protocol = "json" } } }

[tui]
notifications = ["agent-turn-complete"]
notification_method = "bel"
status_line = ["git-branch"]
keymap = { composer = { submit = "ctrl-enter" } }

[model_providers]
relay = { name = "Relay", base_url = "http://127.0.0.1:9/v1", wire_api = "responses", request_max_retries = 2 }
signed = { name = "Signed", auth = { command = "true", timeout_ms = 500 }, query_params = { v = "1" } }
amazon-bedrock = { aws = { region = "eu-west-1" } }

[mcp_servers]
local = { command = "true", args = ["-v"], env = { A = "1" }, env_vars = ["B"], startup_timeout_sec = 1 }
remote = { url = "http://127.0.0.1:9/mcp", http_headers = { A = "1" }, enabled = false, tools = { find = { approval_mode = "approve" } } }

[permissions.mine]
extends = ":workspace"
network = { enabled = false, domains = { localhost = "allow" } }
filesystem = { glob_scan_max_depth = 2, "~/notes" = "read", ":workspace_roots" = { "*.pem" = "deny" } }
`;

const VALUES = [
  true,
  false,
  0,
  1,
  -1,
  7,
  70_000,
  2.5,
  '',
  'x',
  'true',
  '12',
  'none',
  'auto',
  'read',
  [],
  ['x'],
  [1],
  {},
];
const NAMES = ['ollama', 'gcp', 'mode', 'type', 'enabled', 'name', 'env_key', 'bearer_token_env_var', 'filters', 'cwd'];

const isTable = (value) => typeof value === 'object' && !Array.isArray(value);

/** Every key and item, as the thing that holds it and its name there. */
function placesIn(holder) {
  return Object.keys(holder).flatMap((key) => [
    { holder, key },
    ...(typeof holder[key] === 'object' ? placesIn(holder[key]) : []),
  ]);
}

function slip(config, pick) {
  const places = placesIn(config);
  const keys = places.filter(({ holder }) => isTable(holder));
  const tables = [config, ...places.map(({ holder, key }) => holder[key]).filter(isTable)];
  const [place, { holder, key }] = [pick(places), pick(keys)];
  const value = holder[key];
  const put = (table, name, given) => Object.assign(table, { [name]: structuredClone(given) });
  const rename = (name) => delete holder[key] && put(holder, name, value);
  pick([
    () => put(place.holder, place.key, pick(VALUES)),
    () => put(place.holder, place.key, pick(VALUES)),
    () =>
      put(holder, key, typeof value === 'string' ? pick([value.toUpperCase(), `${value}s`]) : JSON.stringify(value)),
    () => put(holder, key, pick([[value], { enabled: value }])),
    () => delete holder[key],
    () => rename(pick([key.slice(0, -1), pick(NAMES)])),
    () => put(pick(tables), key, value),
    () => put(pick(tables), pick(NAMES), pick(VALUES)),
  ])();
}

/** `pick` takes one item of a list. The slips stand in the user's file or in a trusted project. */
export function mutatedConfig(pick, repo) {
  const trust = (config) => {
    const projects = config.projects ?? {};
    return isTable(projects) ? { ...config, projects: { ...projects, [repo]: { trust_level: 'trusted' } } } : config;
  };
  const config = parse(SOUND);
  for (let slips = pick([1, 1, 1, 2]); slips > 0; slips--) slip(config, pick);
  const user = 'home/.codex/config.toml';
  const path = pick([user, user, user, 'repo/.codex/config.toml']);
  const files = { 'home/.codex/notes.md': 'Help.\n', 'repo/.codex/notes.md': 'Help.\n' };
  return { ...files, [path]: stringify(config), [user]: stringify(trust(path === user ? config : {})) };
}
