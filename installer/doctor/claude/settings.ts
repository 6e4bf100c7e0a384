import { dirname, resolve } from 'node:path';
import { CLAUDE } from '../../clients/claude/client.ts';
import { CLAUDE_EFFORTS } from '../../clients/claude/schema.ts';
import { hasUnknownEffort, scopeOf } from '../../clients/claude/scopes.ts';
import type { Layer } from '../../clients/model.ts';
import { pathExists, realOf } from '../../disk/files.ts';
import { type FileView, linkAt } from '../../disk/view.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { isCommentKey, listed, quoted } from '../../findings/wording.ts';
import { type KeyPath, leavesOf, sameValue, valueAt } from '../../formats/config.ts';
import { isInside } from '../../paths.ts';
import { checkEnv } from '../env.ts';
import { checkLayer, checkOverridden } from '../layers.ts';
import type { Scope } from '../scope.ts';
import { misplacedKeyFinding } from './keys.ts';
import { checkSkillOverrides, isAboutListing, listingFinding } from './listing-settings.ts';
import { checkModel, usesOwnEndpoint } from './models.ts';

function* checkLinkChain(disk: FileView, path: string): Check {
  const target = linkAt(disk, path);
  if (target === undefined || !pathExists(disk, path)) return;
  const middle = resolve(realOf(disk, dirname(path)), target);
  if (linkAt(disk, middle) === undefined) return;
  const message =
    'This file links to another link. When Claude Code saves a setting, it replaces the second link with a plain file, and the real file stops getting your changes.';
  yield finding('settings-link-chain', { path }, message, 'Link straight to the real file.');
}

/** An ignored key does no harm if its value is empty, or if another file sets the same value. */
function isHarmfulToIgnore({ claude }: Scope, { data }: Layer, key: KeyPath): boolean {
  const value = valueAt(data, key);
  const inForce = claude.value(key)?.value;
  if (inForce !== undefined) return !sameValue(value, inForce);
  return value !== null && !sameValue(value, {}) && !(value === false && scopeOf(key) === 'managed');
}

/** Claude Code resolves the path from its starting folder, expands nothing, and refuses a path outside that folder. */
function* checkPlansFolder(scope: Scope, { data, at, ignored }: Layer): Check {
  const written = data.plansDirectory;
  if (typeof written !== 'string' || ignored) return;
  const isLiteral = /^(?:~(?:\/|$)|\$)/.test(written);
  if (!isLiteral && isInside(scope.folder, resolve(scope.folder, written))) return;
  const message = isLiteral
    ? `Claude Code does not expand ~ or variables in \`plansDirectory\`, so it makes a folder named ${quoted(written.replace(/\/.*/, ''))} in the project.`
    : '`plansDirectory` lies outside this project, so Claude Code keeps plans in its own folder.';
  const fix = 'Give a path inside the project, such as `./plans`, or remove the key.';
  yield finding('plans-folder-ignored', at(['plansDirectory']), message, fix);
}

export function* checkSettings(scope: Scope, layer: Layer): Check {
  const { path, level, data, ignored } = layer;
  if (level === 'user') yield* checkLinkChain(scope.disk, path);
  const forbidden = layer.forbidden.filter((key) => isHarmfulToIgnore(scope, layer, key));
  const faults = layer.faults.filter((fault) => !isAboutListing(fault));
  yield* layer.faults.filter(isAboutListing).map((fault) => listingFinding(layer, fault));
  yield* checkLayer(CLAUDE, { ...layer, forbidden, faults }, (unknown) => misplacedKeyFinding(layer, unknown));
  yield* checkEnv(CLAUDE, layer, ['env']);
  yield* checkSkillOverrides(scope, layer);
  yield* checkPlansFolder(scope, layer);
  if (hasUnknownEffort(layer)) {
    const message = 'Claude Code ignores this `effortLevel`. The rest of the file applies.';
    yield finding('settings-value-ignored', layer.at(['effortLevel']), message, `Use ${listed(CLAUDE_EFFORTS, 'or')}.`);
  }
  if (typeof data.model === 'string') yield* checkModel(data.model, () => layer.at(['model']), usesOwnEndpoint(scope));
  if (ignored?.why === 'not-started-here') {
    const message =
      'Claude Code reads this file only when it starts in the folder that holds this .claude, not in a subfolder.';
    yield finding('settings-value-ignored', { path }, message, 'Start `claude` in that folder.');
  }
  // Tables merge by key and lists add up, so only single values can be overridden.
  for (const [key, value] of ignored ? [] : leavesOf(data)) {
    if (!Array.isArray(value) && !isCommentKey(String(key.at(-1))))
      yield* checkOverridden(scope, scope.claude, layer, key);
  }
}
