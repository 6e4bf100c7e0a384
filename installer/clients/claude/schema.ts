// The keys of settings.json. A value that does not fit its shape makes Claude Code ignore the whole file. Where the
// client forgives a bad value, the shape is `any`. test/clients/doctor-knowledge.test.ts puts every key to the client.
import { each, mapOf, oneOf, orNull, type TableShape } from '../shape.ts';
import { PERMISSION_KEYS, SETTINGS_KEYS } from './generated.ts';

export { CLAUDE_EFFORTS } from './generated.ts';

export const RULE_LISTS = ['deny', 'ask', 'allow'] as const;
export type RuleList = (typeof RULE_LISTS)[number];

/** The client's schema omits `manual`. */
export const CLAUDE_PERMISSIONS: TableShape = {
  keys: { ...PERMISSION_KEYS, defaultMode: oneOf('default manual acceptEdits plan auto dontAsk bypassPermissions') },
};

/** Keys that the client reads, or writes itself, but leaves out of its schema. */
const UNLISTED_KEYS = {
  ...each(
    'any',
    `additionalDirectoryConfigRoots autoCompactOfferAnswer autoCompactRaisedForLoad feedbackSurveyState isolation
    fiveHourStopPercent modelProposedGoals policyHelpers precomputeArmTokens remoteControl remoteMessageReceipts`,
  ),
  ...each('boolean', 'awaySummaryEnabled clawdFileProgressEnabled doneMeansMerged keepAwakeWhileWorking'),
  ...each('boolean', 'sessionTitleUpdatesEnabled totalTokensReminderAfterUserTurn'),
  ...each(orNull('boolean'), 'disableLocalMcpServers responseComparisonEnabled skipWorkflowUsageWarning'),
  ...each('string', 'modelCatalogPublicKey modelCatalogUrl totalTokensReminder'),
  ...each(mapOf('any'), 'breakReminder quietHours remoteTools'),
  totalTokensReminderBudget: 'number',
} as const;

export const CLAUDE_SETTINGS: TableShape = {
  keys: {
    ...SETTINGS_KEYS,
    ...UNLISTED_KEYS,
    // An alias: the client reports its faults under the other name.
    allowedMarketplaces: SETTINGS_KEYS.strictKnownMarketplaces ?? 'any',
    permissions: CLAUDE_PERMISSIONS,
  },
};
