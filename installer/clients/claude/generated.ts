// biome-ignore-all format: generated from the pinned client. Do not edit; run `npm run tables`.
import { each, lazyTable, mapOf, names, oneOf, orNull, STRINGS } from '../shape.ts';

export const CLAUDE_EVENTS = names(`
  PreToolUse PostToolUse PostToolUseFailure PostToolBatch PermissionDenied Notification UserPromptSubmit
  UserPromptExpansion SessionStart Stop StopFailure Interrupt SubagentStart SubagentStop PreCompact PostCompact
  PreModelSwitch PostModelSwitch SessionEnd PermissionRequest Setup TeammateIdle TaskCreated TaskCompleted Elicitation
  ElicitationResult ConfigChange InstructionsLoaded WorktreeCreate WorktreeRemove CwdChanged FileChanged DirectoryAdded
  MessageDisplay PreSkillShellCommand`);
export const UNMATCHED_EVENTS = names(`
  PostToolBatch UserPromptSubmit Stop TeammateIdle TaskCreated TaskCompleted WorktreeCreate WorktreeRemove CwdChanged
  MessageDisplay`);
export const LISTED_TOOLS = names(`
  AskUserQuestion Bash CronCreate CronDelete CronList Edit EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob
  Grep ListAgents ListMcpResourcesTool Monitor NotebookEdit PowerShell Read ReadMcpResourceDirTool ReadMcpResourceTool
  RefreshMcpTools ReportFindings ScheduleWakeup SendMessage SendUserMessage Skill StructuredOutput Task TaskCreate
  TaskGet TaskList TaskStop TaskUpdate ToolSearch WebFetch WebSearch Workflow Write`);
export const LISTED_MODELS = names(`opus fable sonnet haiku`);
export const CLAUDE_EFFORTS = names(`low medium high xhigh`);
export const BUILT_IN_AGENTS = names(`claude Explore general-purpose Plan statusline-setup`);
export const BUILT_IN_STYLES = names(`default Proactive Concise Explanatory Learning`);
export const BUNDLED_SKILLS = names(`
  batch claude-api code-review dataviz debug deep-research doctor fewer-permission-prompts loop plugin-authoring run
  run-skill-generator simplify update-config verify workflow-authoring`);
export const COMMAND_ALIASES = names(`checkup cost name new peers proactive reset review settings stats`);

export const LISTED_PERMISSIONS = lazyTable(() => ({
  ...each({ list: 'any' }, `allow ask deny`),
  ...each('any', `blockReadsExemptPaths workingDirectoriesAsGiven workingDirectoriesExclude`),
  ...each('boolean', `blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting
    webFetchAllowRulesSkipAsk`),
  ...each(oneOf(`disable`), `disableAutoMode disableBypassPermissionsMode`), additionalDirectories: STRINGS,
}));

export const LISTED_SETTINGS = lazyTable(() => ({
  ...each('string', `$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh
    awsCredentialExport claudeMd customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion model
    otelHeadersHelper outputStyle plansDirectory pluginTrustMessage prUrlTemplate processWrapper proxyAuthHelper
    requiredMaximumVersion requiredMinimumVersion timeFormat timeZone`),
  ...each('any', `additionalMarketplaces allowedMcpServers allowedProviders appendPlugins askUserQuestionTimeout
    attributionProjectPolicy autoCompactWindow availableModelsMatch bashOutputMaxChars crossSessionInbound
    deniedMcpServers deniedModels desktopMcpServersListScope dialogExpiry editorMode effortLevel extraKnownMarketplaces
    footerLinksRegexes forceLoginGatewayUrl forceLoginMethod gatewayInternalNetworks hooks inferenceIdpOidc
    keybindingFlavor lockedEffortLevel managedMcpServers maxEffortLevel maxProseWidth modelPicker modelPricing
    modelSettings pluginRedirects policyHelper preferredNotifChannel prependPlugins promptCacheTtl spellcheck
    spinnerTipsOverride sshHostCommands strictPluginOnlyCustomization subagentPromptCacheTtl subagentStatusLine
    taskOutputMaxChars teammateMode theme ultracode viewMode vimInsertModeRemaps`),
  ...each('boolean', `agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
    allowNestedModelAccessUnderForceLogin alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled autoMemoryEnabled
    autoScrollEnabled axScreenReader bashEditDiffEnabled disableAllHooks disableReplyCheck emojiCompletionEnabled
    fastMode forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy includeGitInstructions
    inputNeededNotifEnabled precomputeCompactionEnabled prefersReducedMotion promptSuggestionEnabled respectGitignore
    respondToBashCommands showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries showTurnDuration
    spinnerTipsEnabled switchModelsOnFlag syntaxHighlightingDisabled terminalProgressBarEnabled terminalTitleFromRename
    todoFeatureEnabled verbose voiceEnabled wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled
    wslInheritsWindowsSettings`),
  ...each(orNull('boolean'), `allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly
    autoContinueAtUsageLimit autoUploadSessions channelsEnabled disableAgentView disableArtifact disableBundledSkills
    disableClaudeAiConnectors disableCommandPluginSources disableDirectMcpSkills disableMcpEvents disableRemoteControl
    disableSideloadFlags disableSkillShellExecution disableWindowsBashCommandSplit disableWorkflows
    enableAllProjectMcpServers enableArtifact enableWorkflows enforceAvailableModels fastModePerSessionOptIn
    fileCheckpointingEnabled isolatePeerMachines remoteControlAtStartup skipAutoPermissionPrompt
    skipDangerousModePermissionPrompt skipWebFetchPreflight syncClaudeAiPlugins syncClaudeAiSkills
    useAutoModeDuringPlan`),
  ...each({ list: mapOf('any') }, `allowedChannelPlugins sshConfigs`),
  ...each(STRINGS, `allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel
    httpHookAllowedEnvVars pluginSuggestionMarketplaces`),
  ...each(orNull({ list: mapOf('any') }), `blockedMarketplaces strictKnownMarketplaces`),
  ...each('positive', `cleanupPeriodDays skillListingBudgetFraction skillListingMaxDescChars`),
  ...each({ either: [STRINGS, 'string'] }, `disabledMcpjsonServers enabledMcpjsonServers`),
  ...each(oneOf(`first-wins merge`), `managedSourcesBehavior parentSettingsBehavior`),
  attribution: { either: [{ keys: { ...each('string', `commit pr`), sessionUrl: 'boolean' } }, 'boolean'] },
  autoMode: { keys: { ...each(STRINGS, `allow environment hard_deny soft_deny`), classifyAllShell: 'boolean' } },
  autoUpdatesChannel: oneOf(`latest stable rc`), daemonColdStart: oneOf(`transient ask`),
  defaultShell: oneOf(`bash powershell`), defaultView: oneOf(`chat transcript`),
  desktopSessionCleanupPeriodDays: 'count', disableAutoMode: orNull(oneOf(`disable`)),
  disableDeepLinkRegistration: { either: [oneOf(`disable`), 'null', 'boolean'] },
  enabledPlugins: mapOf({ either: [STRINGS, 'boolean'] }), env: mapOf('any'),
  feedbackDrafts: orNull(oneOf(`notify quiet off`)), feedbackSurveyRate: 'number',
  fileSuggestion: { keys: { command: 'string', type: oneOf(`command`) }, required: ['type', 'command'] },
  forceLoginOrgUUID: { either: ['string', STRINGS] }, modelOverrides: mapOf('string'),
  pluginConfigs: mapOf(mapOf('any')), remote: { keys: { defaultEnvironmentId: 'string' } },
  sandbox: lazyTable(() => ({
    ...each('boolean', `allowAppleEvents allowManagedExcludedCommandsOnly allowNestedUserNamespaces allowNewRepositories
      allowUnsandboxedCommands autoAllowBashIfSandboxed enableWeakerNestedSandbox enableWeakerNetworkIsolation enabled
      failIfUnavailable`),
    ...each('any', `bwrapPath limits socatPath`),
    credentials: lazyTable(() => ({
      ...each({ list: mapOf('any') }, `awsPairs envVars files`), allowPlaintextInject: 'boolean',
      preset: oneOf(`standard none`),
      sigv4: { keys: { ...each(oneOf(`deny passthrough`), `presigned sigv4a streaming`) } },
    })),
    excludedCommands: STRINGS,
    filesystem: lazyTable(() => ({
      ...each('any', `allow ask`), ...each('boolean', `allowManagedReadPathsOnly disabled`),
      ...each(STRINGS, `allowRead allowWrite denyRead denyWrite`), deny: { list: { either: ['string', mapOf('any')] } },
    })),
    ignoreViolations: mapOf(STRINGS),
    network: lazyTable(() => ({
      ...each('any', `allow ask covers deny`),
      ...each('boolean', `allowAllUnixSockets allowLocalBinding allowManagedDomainsOnly strictAllowlist`),
      ...each(STRINGS, `allowMachLookup allowUnixSockets allowedDomains deniedDomains trustGitOverSsh`),
      ...each('number', `httpProxyPort socksProxyPort`), allowLocalPorts: { list: 'number' },
      tlsTerminate: lazyTable(() => ({
        ...each('string', `caCertPath caKeyPath`), ...each(STRINGS, `excludeDomains extraCaCertPaths`),
        onlyWhereNeeded: 'boolean',
      })),
    })),
    ripgrep: { keys: { args: STRINGS, command: 'string' }, required: ['command'] },
  })),
  skillOverrides: mapOf(oneOf(`on name-only user-invocable-only off`)),
  spinnerVerbs: { keys: { mode: oneOf(`append replace`), verbs: STRINGS }, required: ['mode', 'verbs'] },
  statusLine: lazyTable(() => ({
    command: 'string', hideVimModeIndicator: 'boolean', padding: 'number', refreshInterval: 'any',
    type: oneOf(`command`),
  }), { required: ['type', 'command'] }),
  tui: oneOf(`default fullscreen`),
  voice: { keys: { ...each('boolean', `autoSubmit enabled`), mode: oneOf(`hold tap`) } },
  workflowSizeGuideline: oneOf(`unrestricted small medium large`),
  worktree: lazyTable(() => ({
    ...each('any', `bgIsolation location`), ...each(STRINGS, `sparsePaths symlinkDirectories`),
    baseRef: oneOf(`fresh head`),
  })),
}));
