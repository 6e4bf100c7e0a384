// Which settings files may set which keys. test/clients/explain-keys.test.ts checks these lists against the client.

import { isTable, type KeyPath, valueAt } from '../../formats/config.ts';
import { once } from '../../once.ts';
import type { ConfigFile, Layer, Level } from '../model.ts';
import { names } from '../shape.ts';
import { CLAUDE_EFFORTS } from './schema.ts';

export const MODE_KEY = ['permissions', 'defaultMode'];
/** Only the user may set these modes, so that a repository cannot turn off permission prompts for whoever clones it. */
const USERS_MODES = ['auto', 'bypassPermissions'];

/** The least trusted level that may set a key. Each level before it in `BY_TRUST` may not. */
type KeyScope = 'local' | 'user' | 'managed';
const BY_TRUST: readonly Level[] = ['project', 'local', 'user', 'managed'];

/** Seen in the settings that the client reports: it leaves these keys out if a less trusted file sets them. */
export const REPORTED_SCOPES: Record<KeyScope, string> = {
  local: `skipDangerousModePermissionPrompt skipWorkflowUsageWarning syncClaudeAiPlugins syncClaudeAiSkills
    useAutoModeDuringPlan`,
  user: `appendPlugins askUserQuestionTimeout autoContinueAtUsageLimit autoMode axScreenReader customHeadersHelper
    desktopSessionCleanupPeriodDays dialogExpiry footerLinksRegexes keepAwakeWhileWorking modelPicker pluginConfigs
    prependPlugins processWrapper spellcheck vimInsertModeRemaps sandbox.allowAppleEvents sandbox.allowNewRepositories
    sandbox.credentials.allowPlaintextInject sandbox.credentials.awsPairs sandbox.credentials.sigv4
    sandbox.filesystem.disabled sandbox.network.strictAllowlist sandbox.ripgrep`,
  managed: `allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp allowedChannelPlugins allowedMarketplaces
    allowedProviders allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly
    allowNestedModelAccessUnderForceLogin availableModelsMatch blockedMarketplaces channelsEnabled claudeMd deniedModels
    disableCommandPluginSources disableSideloadFlags disableWindowsBashCommandSplit downloadsMirrorUrl
    forceRemoteSettingsRefresh lockedEffortLevel managedMcpServers managedSourcesBehavior parentSettingsBehavior
    pluginRedirects pluginSuggestionMarketplaces pluginTrustMessage requiredMaximumVersion requiredMinimumVersion
    strictKnownMarketplaces strictPluginOnlyCustomization wslInheritsWindowsSettings
    sandbox.allowManagedExcludedCommandsOnly sandbox.filesystem.allowManagedReadPathsOnly
    sandbox.network.allowManagedDomainsOnly`,
};

/**
 * Seen otherwise: the variables in a command's environment, and the other keys in the descriptions of the client's
 * schema.
 */
const OTHER_SCOPES: Record<KeyScope, string> = {
  local: '',
  user: `env.HOME env.TMPDIR env.TMP env.TEMP env.CLAUDE_CONFIG_DIR env.CLAUDE_CODE_TMPDIR env.XDG_CONFIG_HOME
    env.XDG_DATA_HOME env.XDG_CACHE_HOME env.XDG_STATE_HOME permissions.denyInsteadOfPrompting forceLoginGatewayUrl
    sandbox.credentials.preset sshHostCommands`,
  managed: `attributionProjectPolicy desktopMcpServersListScope gatewayInternalNetworks inferenceIdpOidc modelPricing
    policyHelper permissions.webFetchAllowRulesSkipAsk sandbox.bwrapPath sandbox.socatPath`,
};

const scopes = once(() => {
  const scoped = (scope: KeyScope): [string, KeyScope][] =>
    names(`${REPORTED_SCOPES[scope]} ${OTHER_SCOPES[scope]}`).map((key) => [key, scope]);
  return new Map([...scoped('local'), ...scoped('user'), ...scoped('managed')]);
});

/** The scope of a key in a layer's `forbidden` list. */
export function scopeOf(key: KeyPath): KeyScope {
  return scopes().get(key.join('.')) ?? 'user';
}

export function forbiddenKeys({ level, data }: ConfigFile): KeyPath[] {
  const isBelow = (scope: KeyScope): boolean => BY_TRUST.indexOf(level) < BY_TRUST.indexOf(scope);
  const keys = [...scopes()]
    .flatMap(([key, scope]) => (isBelow(scope) && (key in data || key.includes('.')) ? [key.split('.')] : []))
    .filter((key) => valueAt(data, key) !== undefined);
  const mode = isTable(data.permissions) && data.permissions.defaultMode;
  return isBelow('user') && USERS_MODES.some((one) => one === mode) ? [MODE_KEY, ...keys] : keys;
}

export function hasUnknownEffort({ data: { effortLevel } }: ConfigFile): boolean {
  return effortLevel !== undefined && !CLAUDE_EFFORTS.some((effort) => effort === effortLevel);
}

/**
 * The layers that count for a key. If the project's strongest file sets a mode that it may not set, the client uses the
 * user's mode, even if another project file sets a valid one.
 */
export function layersFor(layers: Layer[], key: KeyPath): Layer[] {
  if (key[0] === 'effortLevel') return layers.filter((layer) => !hasUnknownEffort(layer));
  if (key.join() !== MODE_KEY.join()) return layers;
  const strongest = layers.findLast(({ ignored, data }) => !ignored && valueAt(data, key) !== undefined);
  return strongest?.forbidden.includes(MODE_KEY) ? layers.filter(({ level }) => level === 'user') : layers;
}

/** Variables that win over a key in any file. */
export const OVERRIDING_VARIABLES: ReadonlyMap<string, string> = new Map([
  ['model', 'ANTHROPIC_MODEL'],
  ['effortLevel', 'CLAUDE_CODE_EFFORT_LEVEL'],
  ['skillListingBudgetFraction', 'SLASH_COMMAND_TOOL_CHAR_BUDGET'],
]);
