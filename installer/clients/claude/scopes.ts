// Which settings files may set which keys. test/clients/explain-keys.test.ts puts these lists to the client.

import { isTable, type KeyPath, valueAt } from '../../formats/config.ts';
import { once } from '../../once.ts';
import type { ConfigFile, Layer, Level } from '../model.ts';
import { names } from '../shape.ts';
import { CLAUDE_EFFORTS } from './schema.ts';

export const MODE_KEY = ['permissions', 'defaultMode'];
/** A repository must not switch the questions off for whoever clones it. */
const USERS_MODES = ['auto', 'bypassPermissions'];

/** The least trusted level that may set a key. Each level before it in `BY_TRUST` may not. */
export type KeyScope = 'local' | 'user' | 'managed';
const BY_TRUST: readonly Level[] = ['project', 'local', 'user', 'managed'];

/** The client leaves these out of the settings that it reports. */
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

/** The variables are missing from a command's environment. The keys are as the client's own schema describes them. */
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

/** For one of a layer's `forbidden` keys. */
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
 * The layers that have a say in a key. When the project's files come to a mode that they may not set, the client falls
 * back on the user's, past any other mode of the project's.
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
