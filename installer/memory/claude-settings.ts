// The settings that decide which instructions Claude Code loads.
import { isAbsolute, join, normalize, resolve } from 'node:path';
import { AGENTS_MODE_KEY, AGENTS_MODES, type AgentsMode, AUTO_MEMORY_KEY } from '../clients/claude/memory.ts';
import { isTruthy, variableOf } from '../clients/claude/variables.ts';
import type { Layer } from '../clients/model.ts';
import type { Setup } from '../clients/setup.ts';
import { type FileView, lookUp } from '../disk/view.ts';
import { untilWorkLimit } from '../disk/work.ts';
import { attempt, type Place } from '../errors.ts';
import { textsOf } from '../formats/config.ts';
import { expandHome } from '../paths.ts';
import { matchWithinLimit } from './matching.ts';

export interface Exclude {
  pattern: string;
  place: () => Place;
}

export interface MemorySettings {
  agentsMode: AgentsMode;
  /** No instruction file loads at all. */
  disabled: boolean;
  excludes: Exclude[];
  isExcluded: (path: string) => boolean;
  autoMemoryFile: string | undefined;
  /** The settings files that may set the auto memory folder. Empty if auto memory is off. */
  autoMemoryLayers: Layer[];
}

function excludesOf({ at, data, ignored }: Layer): Exclude[] {
  return ignored
    ? []
    : textsOf(data.claudeMdExcludes).map((pattern, index) => ({
        pattern,
        place: () => at(['claudeMdExcludes', index]),
      }));
}

/** The client also tries an absolute pattern with the links in its fixed folders resolved. */
function spellings(disk: FileView, pattern: string): string[] {
  const fixed = /^\/[^*?{[]*(?=\/)/.exec(pattern)?.[0];
  const real = fixed && untilWorkLimit(() => lookUp(disk, resolve(fixed)).real);
  return fixed && real ? [pattern, real + pattern.slice(fixed.length)] : [pattern];
}

function excluder(disk: FileView, excludes: readonly Exclude[]): (path: string) => boolean {
  const patterns = excludes.flatMap(({ pattern }) => (pattern ? spellings(disk, pattern) : []));
  if (patterns.length === 0) return () => false;
  const picomatch = require('picomatch') as typeof import('picomatch');
  const matchers = patterns.flatMap((pattern) => attempt(() => picomatch(pattern, { dot: true })) ?? []);
  return (path) => matchWithinLimit(disk.work, patterns, () => matchers.some((matches) => matches(path)));
}

/** Undefined for a value that the client ignores: a relative path, the root, or a `~` path that is not below home. */
export function chosenMemoryFolder(home: string, written: string): string | undefined {
  const path = expandHome(home, written);
  const isNotBelowHome = written.startsWith('~') && /^\.\.?(?:\/|$)/.test(normalize(`./${written.slice(1)}`));
  return isAbsolute(path) && !isNotBelowHome && resolve(path) !== '/' ? resolve(path) : undefined;
}

function autoMemoryFolder({ context, claude }: Setup, project: string): string {
  const chosen = claude.value([AUTO_MEMORY_KEY])?.value;
  const custom = typeof chosen === 'string' && chosenMemoryFolder(context.home, chosen);
  if (custom) return custom;
  return join(context.claudeDir, 'projects', project.replace(/[^a-z0-9]/gi, '-'), 'memory');
}

export function readMemorySettings(start: Setup): MemorySettings {
  const { claude, withHome } = start;
  const isOn = (name: string): boolean => isTruthy(variableOf(start, name));
  const mode = claude.value(AGENTS_MODE_KEY)?.value;
  const excludes = claude.layers().flatMap(excludesOf);
  const remembers = !isOn('CLAUDE_CODE_DISABLE_AUTO_MEMORY') && claude.value(['autoMemoryEnabled'])?.value !== false;
  return {
    agentsMode: AGENTS_MODES.find((known) => known === mode) ?? 'claude-md-or-agents-md',
    disabled: isOn('CLAUDE_CODE_DISABLE_CLAUDE_MDS') || isOn('CLAUDE_CODE_SIMPLE'),
    excludes,
    isExcluded: excluder(start.disk, excludes),
    autoMemoryLayers: remembers ? claude.layers().filter(({ ignored }) => !ignored) : [],
    autoMemoryFile: withHome && remembers ? join(autoMemoryFolder(start, claude.project()), 'MEMORY.md') : undefined,
  };
}
