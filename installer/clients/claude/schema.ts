// The keys of settings.json. A value that does not fit its shape makes Claude Code ignore the whole file. Where the
// client tolerates a bad value, the shape is `any`. test/clients/doctor-knowledge.test.ts checks every key against the
// client.
import { each, lazyTable, mapOf, oneOf, orNull, type TableShape } from '../shape.ts';
import { LISTED_PERMISSIONS, LISTED_SETTINGS } from './generated.ts';

export { CLAUDE_EFFORTS } from './generated.ts';

export const RULE_LISTS = ['deny', 'ask', 'allow'] as const;
export type RuleList = (typeof RULE_LISTS)[number];

/** The client's schema omits `manual`. */
export const CLAUDE_PERMISSIONS = lazyTable(() => ({
  ...LISTED_PERMISSIONS.keys,
  defaultMode: oneOf('default manual acceptEdits plan auto dontAsk bypassPermissions'),
}));

/** Keys that the client reads, or writes itself, but leaves out of its schema. */
const UNLISTED = lazyTable(() => ({
  ...each(
    'any',
    `additionalDirectoryConfigRoots autoCompactOfferAnswer autoCompactRaisedForLoad feedbackSurveyState isolation
    fiveHourStopPercent modelProposedGoals policyHelpers precomputeArmTokens remoteControl remoteMessageReceipts`,
  ),
  ...each('boolean', 'awaySummaryEnabled clawdFileProgressEnabled doneMeansMerged keepAwakeWhileWorking'),
  ...each('boolean', 'sessionTitleUpdatesEnabled totalTokensReminderAfterUserTurn'),
  ...each(orNull('boolean'), 'disableLocalMcpServers responseComparisonEnabled skipWorkflowUsageWarning'),
  ...each('string', 'modelCatalogPublicKey modelCatalogUrl'),
  totalTokensReminder: oneOf('off infinite fixed countdown padded-countdown'),
  ...each(mapOf('any'), 'breakReminder quietHours remoteTools'),
  totalTokensReminderBudget: 'number',
}));

export const CLAUDE_SETTINGS = lazyTable(() => ({
  ...LISTED_SETTINGS.keys,
  ...UNLISTED.keys,
  // An alias: the client reports its faults under the other name.
  allowedMarketplaces: LISTED_SETTINGS.keys.strictKnownMarketplaces ?? 'any',
  permissions: CLAUDE_PERMISSIONS,
}));

/** Ranges that the client enforces, and that its schema does not state. */
export const CLAUDE_LIMITS: TableShape = {
  keys: {
    ...each({ from: 0, to: 1, whole: false }, 'feedbackSurveyRate skillListingBudgetFraction'),
    ...each({ from: 1, to: Infinity, whole: true }, 'cleanupPeriodDays skillListingMaxDescChars'),
  },
  others: 'any',
};
