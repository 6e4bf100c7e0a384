// The keys of settings.json. A value that does not fit its shape makes Claude Code ignore the whole file. Where the
// client forgives a bad value, the shape is `any`. test/clients/doctor-knowledge.test.ts puts every key to the client.
import { each, mapOf, names, oneOf, orNull, STRINGS, type TableShape } from '../shape.ts';

export const RULE_LISTS = ['deny', 'ask', 'allow'] as const;
export type RuleList = (typeof RULE_LISTS)[number];

export const CLAUDE_EFFORTS = names('low medium high xhigh');

const COMMAND: TableShape = { keys: { type: oneOf('command'), command: 'string' }, required: ['type', 'command'] };

export const CLAUDE_PERMISSIONS: TableShape = {
  keys: {
    ...each({ list: 'any' }, 'allow deny ask'),
    ...each('any', 'blockReadsExemptPaths workingDirectoriesAsGiven workingDirectoriesExclude'),
    ...each(oneOf('disable'), 'disableBypassPermissionsMode disableAutoMode'),
    ...each(
      'boolean',
      `blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting
      webFetchAllowRulesSkipAsk`,
    ),
    additionalDirectories: STRINGS,
    defaultMode: oneOf('default manual acceptEdits plan auto dontAsk bypassPermissions'),
  },
};

const SANDBOX: TableShape = {
  keys: {
    ...each(
      'boolean',
      `enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
      allowNestedUserNamespaces allowNewRepositories enableWeakerNetworkIsolation allowAppleEvents
      allowManagedExcludedCommandsOnly`,
    ),
    ...each('any', 'limits bwrapPath socatPath'),
    excludedCommands: STRINGS,
    ignoreViolations: mapOf(STRINGS),
    credentials: mapOf('any'),
    ripgrep: { keys: { command: 'string', args: STRINGS }, required: ['command'] },
    network: {
      keys: {
        ...each(STRINGS, 'allowedDomains deniedDomains trustGitOverSsh allowUnixSockets allowMachLookup'),
        ...each('boolean', 'strictAllowlist allowManagedDomainsOnly allowAllUnixSockets allowLocalBinding'),
        ...each('number', 'httpProxyPort socksProxyPort'),
        ...each('any', 'covers allow ask deny'),
        allowLocalPorts: { list: 'number' },
        tlsTerminate: mapOf('any'),
      },
    },
    filesystem: {
      keys: {
        ...each(STRINGS, 'allowWrite denyWrite allowRead denyRead'),
        ...each('boolean', 'allowManagedReadPathsOnly disabled'),
        ...each('any', 'allow ask'),
        deny: { list: 'any' },
      },
    },
  },
};

export const CLAUDE_SETTINGS: TableShape = {
  keys: {
    ...each(
      'string',
      `$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh
      awsCredentialExport claudeMd customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion model
      otelHeadersHelper outputStyle plansDirectory pluginTrustMessage prUrlTemplate processWrapper proxyAuthHelper
      requiredMaximumVersion requiredMinimumVersion timeFormat timeZone`,
    ),
    ...each(
      'boolean',
      `agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
      allowNestedModelAccessUnderForceLogin alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled autoMemoryEnabled
      autoScrollEnabled bashEditDiffEnabled disableAllHooks disableReplyCheck emojiCompletionEnabled fastMode
      forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy includeGitInstructions inputNeededNotifEnabled
      precomputeCompactionEnabled prefersReducedMotion promptSuggestionEnabled respectGitignore respondToBashCommands
      showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries showTurnDuration spinnerTipsEnabled
      switchModelsOnFlag syntaxHighlightingDisabled terminalProgressBarEnabled terminalTitleFromRename
      todoFeatureEnabled verbose voiceEnabled wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled
      wslInheritsWindowsSettings`,
    ),
    ...each(
      orNull('boolean'),
      `allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoContinueAtUsageLimit
      autoUploadSessions channelsEnabled disableAgentView disableArtifact disableBundledSkills
      disableClaudeAiConnectors disableCommandPluginSources disableRemoteControl disableSideloadFlags
      disableSkillShellExecution disableWindowsBashCommandSplit disableWorkflows enableAllProjectMcpServers
      enableArtifact enableWorkflows enforceAvailableModels fastModePerSessionOptIn fileCheckpointingEnabled
      isolatePeerMachines remoteControlAtStartup skipAutoPermissionPrompt skipDangerousModePermissionPrompt
      skipWebFetchPreflight syncClaudeAiPlugins syncClaudeAiSkills useAutoModeDuringPlan`,
    ),
    ...each(
      STRINGS,
      `allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel httpHookAllowedEnvVars
      pluginSuggestionMarketplaces`,
    ),
    ...each(
      'any',
      `additionalMarketplaces allowedMcpServers allowedProviders appendPlugins askUserQuestionTimeout
      attributionProjectPolicy autoCompactWindow availableModelsMatch bashOutputMaxChars crossSessionInbound
      deniedMcpServers deniedModels desktopMcpServersListScope dialogExpiry editorMode effortLevel
      extraKnownMarketplaces feedbackSurveyState footerLinksRegexes forceLoginGatewayUrl forceLoginMethod
      gatewayInternalNetworks hooks inferenceIdpOidc keybindingFlavor lockedEffortLevel managedMcpServers
      maxEffortLevel maxProseWidth modelPicker modelPricing modelSettings pluginRedirects policyHelper
      preferredNotifChannel prependPlugins promptCacheTtl spellcheck spinnerTipsOverride sshHostCommands
      strictPluginOnlyCustomization subagentPromptCacheTtl subagentStatusLine taskOutputMaxChars teammateMode theme
      ultracode viewMode vimInsertModeRemaps`,
    ),
    ...each({ either: [STRINGS, 'string'] }, 'disabledMcpjsonServers enabledMcpjsonServers forceLoginOrgUUID'),
    ...each(orNull({ list: 'any' }), 'allowedMarketplaces blockedMarketplaces strictKnownMarketplaces'),
    ...each({ list: mapOf('any') }, 'allowedChannelPlugins sshConfigs'),
    ...each('positive', 'cleanupPeriodDays skillListingBudgetFraction skillListingMaxDescChars'),
    ...each(oneOf('first-wins merge'), 'managedSourcesBehavior parentSettingsBehavior'),
    attribution: { either: [{ keys: { commit: 'string', pr: 'string', sessionUrl: 'boolean' } }, 'boolean'] },
    autoMode: { keys: { ...each(STRINGS, 'allow soft_deny hard_deny environment'), classifyAllShell: 'boolean' } },
    autoUpdatesChannel: oneOf('latest stable rc'),
    daemonColdStart: oneOf('transient ask'),
    defaultShell: oneOf('bash powershell'),
    defaultView: oneOf('chat transcript'),
    desktopSessionCleanupPeriodDays: 'count',
    disableAutoMode: orNull(oneOf('disable')),
    disableDeepLinkRegistration: { either: [oneOf('disable'), 'boolean', 'null'] },
    enabledPlugins: mapOf({ either: ['boolean', STRINGS] }),
    env: mapOf('any'),
    feedbackDrafts: orNull(oneOf('notify quiet off')),
    feedbackSurveyRate: 'number',
    fileSuggestion: COMMAND,
    modelOverrides: mapOf('string'),
    permissions: CLAUDE_PERMISSIONS,
    pluginConfigs: mapOf(mapOf('any')),
    remote: { keys: { defaultEnvironmentId: 'string' } },
    sandbox: SANDBOX,
    skillOverrides: mapOf(oneOf('on name-only user-invocable-only off')),
    spinnerVerbs: { keys: { mode: oneOf('append replace'), verbs: STRINGS }, required: ['mode', 'verbs'] },
    statusLine: {
      ...COMMAND,
      keys: { ...COMMAND.keys, padding: 'number', refreshInterval: 'any', hideVimModeIndicator: 'boolean' },
    },
    tui: oneOf('default fullscreen'),
    voice: { keys: { enabled: 'boolean', autoSubmit: 'boolean', mode: oneOf('hold tap') } },
    workflowSizeGuideline: oneOf('unrestricted small medium large'),
    worktree: {
      keys: {
        ...each(STRINGS, 'symlinkDirectories sparsePaths'),
        ...each('any', 'bgIsolation location'),
        baseRef: oneOf('fresh head'),
      },
    },
  },
};
