// The files in a client's folder that belong to one machine. dotrig never opens them, and never copies them into or out
// of a kit.
import { once } from '../once.ts';
import { names } from './shape.ts';

/** Package managers' lock files match `*.lock` below, but belong with the user's scripts. */
const PACKAGE_LOCK =
  /^(?:(?:uv|poetry|pdm|pixi|Pipfile|yarn|bun|deno|Cargo|Gemfile|composer|flake|mise)\.lock|package-lock\.json)$/;

/** A `*` matches any text within one name. Case is ignored, as it is on some file systems. */
function matcherOf(list: string): (name: string) => boolean {
  const pattern = once(() => {
    const patterns = names(list).map((name) => name.replaceAll('.', '\\.').replaceAll('*', '[^/]*'));
    return new RegExp(`^(?:${patterns.join('|')})$`, 'i');
  });
  return (name) => pattern().test(name) && !PACKAGE_LOCK.test(name);
}

export const isClaudeState = matcherOf(`
  .credentials.json .device-keys.json .claude.json* .config.json .cc-writes .last-* *.lock *.log *-cache.json
  *-consent.json *-lock.json settings.local.json history.jsonl policy-limits.json* remote-settings.json daemon daemon.*
  daemon-auth-* agent-memory backups cache chrome debug dev-mods downloads feedback feedback-bundles file-history ide
  image-cache jobs local logs paste-cache plans plugins projects remote rm-guard seed-admin session-env sessions
  shell-snapshots skills/.trash state statsig tasks teams telemetry todos uploads usage-data`);

export const isCodexState = matcherOf(`
  auth.* .credentials.json secrets .tmp* .*_migration .codex-global-state.json* *.sqlite* *.lock *-locks *.jsonl
  *cache.json *_usage.json app-server-* claude-cowork-* external_agent_session_imports.json installation_id version.json
  archived_sessions attachments backups cache computer-use db-backups generated_images log logs memories* packages
  plugins sessions shell_snapshots skills/.system tmp tui-thread-* vendor_imports worktrees`);
