// What happens to a call, given the result of the rules and the permission mode.

import { asText, type KeyPath } from '../../../formats/config.ts';
import type { Evaluation, Fallback, Outcome } from '../../tool-calls.ts';
import type { ClaudeConfig } from '../client.ts';
import type { PermissionRule } from '../rules.ts';
import { MODE_KEY } from '../scopes.ts';

/** The settings that refuse a file tool outside the working folders, whatever the rules say. */
const OUTSIDE_BLOCKS: Record<string, KeyPath> = {
  read: ['permissions', 'blockReadsOutsideWorkingDirectories'],
  write: ['permissions', 'blockWritesOutsideWorkingDirectories'],
};
const NEVER_ASKS = ['permissions', 'denyInsteadOfPrompting'];
const SANDBOX_ALLOWS = ['sandbox', 'autoAllowBashIfSandboxed'];

/** Without a mode in the settings, an interactive session starts in `auto`, and print mode in `default`. */
export function modeOf(claude: ClaudeConfig): string | undefined {
  const mode = claude.value(MODE_KEY)?.value;
  const isOff = claude.value(['permissions', 'disableBypassPermissionsMode']) && mode === 'bypassPermissions';
  if (isOff || mode === 'manual') return 'default';
  return asText(mode);
}

function withoutRule(open: readonly Fallback[], mode: string | undefined): Outcome {
  const left = open.filter((one) => one !== 'free' && !(one === 'edit' && mode === 'acceptEdits'));
  if (left.length === 0) return 'runs';
  if (mode === 'bypassPermissions') return left.includes('protected') ? 'client-decides' : 'runs';
  if (mode === undefined || mode === 'auto' || mode === 'plan') return 'client-decides';
  // The client sees through some variables and substitutions.
  return left.includes('unchecked') || left.every((one) => one === 'client-decides') ? 'client-decides' : 'asks';
}

/** `by` is the setting that decides the outcome, if no rule does. */
export function claudeOutcome(
  claude: ClaudeConfig,
  tool: string,
  { decision, parts }: Evaluation<PermissionRule>,
): { outcome: Outcome; by?: KeyPath } {
  const isOn = (key: KeyPath): boolean => claude.value(key)?.value === true;
  const mode = modeOf(claude);
  if (decision === 'deny') return { outcome: 'refused' };
  const [block] = parts.flatMap(({ part }) => {
    const key = part.fallback === 'outside' && OUTSIDE_BLOCKS[part.kind];
    return key && isOn(key) ? [key] : [];
  });
  if (block) return { outcome: tool === 'Bash' ? 'client-decides' : 'refused', by: block };
  const onlyReads = parts.every(({ part }) => part.kind === 'read' || part.fallback === 'free');
  if (mode === 'plan' && !onlyReads && decision !== 'ask') return { outcome: 'client-decides', by: MODE_KEY };
  if (decision === 'allow') return { outcome: 'runs' };
  const open = parts.flatMap(({ part, rule }) => (rule ? [] : part.fallback));
  const outcome = decision === 'ask' ? 'asks' : withoutRule(open, mode);
  if (
    outcome !== 'runs' &&
    decision !== 'ask' &&
    tool === 'Bash' &&
    isOn(['sandbox', 'enabled']) &&
    isOn(SANDBOX_ALLOWS)
  ) {
    return { outcome: 'client-decides', by: SANDBOX_ALLOWS };
  }
  if (outcome === 'asks' && mode === 'dontAsk') return { outcome: 'refused', by: MODE_KEY };
  if (outcome === 'asks' && isOn(NEVER_ASKS)) return { outcome: 'refused', by: NEVER_ASKS };
  return { outcome, by: decision === 'default' && open.some((one) => one !== 'free') ? MODE_KEY : undefined };
}
