// Codex has no permission rules for files. The entries of its permission profile are shown as the rules.

import { resolve } from 'node:path';
import { WRITING_TOOLS } from '../clients/claude/permissions/calls.ts';
import { accessTo, globMiss, mountProblem, opensPrograms, seemsToCover } from '../clients/codex/access.ts';
import { CODEX } from '../clients/codex/client.ts';
import { limitsSandbox } from '../clients/codex/policy.ts';
import { appliedLayers, displacedProfile, type PathEntry, type Sandbox, sandboxOf } from '../clients/codex/sandbox.ts';
import type { Setup } from '../clients/setup.ts';
import type { Outcome, Rule, ToolCall } from '../clients/tool-calls.ts';
import { followLinks } from '../disk/real.ts';
import { GLOB_MISSES } from '../doctor/codex/permissions.ts';
import type { Place } from '../errors.ts';
import { quoted } from '../findings/wording.ts';
import { redact } from '../formats/secrets.ts';
import { contractHome, expandHome } from '../paths.ts';
import type { ClientRules } from './call.ts';
import { whyIgnored } from './ignored.ts';

interface FileRule extends Rule {
  text: string;
  place: Place;
  whyNotInForce?: string;
}

const UNUSABLE = 'Every command fails under this profile. `dotrig doctor` says why.';
const NEEDS_APPROVAL = 'Codex writes to a read-only path only if you approve it.';

export function selectionNote({ context }: Setup, { name, selectedBy }: Sandbox): string {
  if (!selectedBy) return `No file sets the sandbox, so Codex uses the profile ${quoted(name)} in this folder.`;
  const { path, line } = selectedBy.layer.at(selectedBy.key);
  return `\`${selectedBy.key[0]}\` selects the profile ${quoted(name)} (${contractHome(context.home, path)}:${line}).`;
}

export function codexFileRules(setup: Setup, { tool, input }: ToolCall): ClientRules<FileRule> {
  const { codex, context, folder } = setup;
  const { home } = context;
  const writes = WRITING_TOOLS.includes(tool);
  const path = resolve(folder, expandHome(home, input));
  const layers = appliedLayers(codex.layers());
  const sandbox = sandboxOf(setup, layers);
  const found = accessTo(setup, sandbox, path);
  const grants = ({ access }: Pick<PathEntry, 'access'>): boolean =>
    access === 'write' || (access === 'read' && !writes);

  const rulesOf = (entries: readonly PathEntry[], why: (entry: PathEntry) => string | undefined): FileRule[] =>
    entries.flatMap((entry) => {
      if (!entry.source || (entry !== found.entry && !seemsToCover(entry, path))) return [];
      // A wider grant changes nothing where the call is allowed.
      if (entry !== found.entry && grants(entry) && grants(found)) return [];
      const { layer, key, text } = entry.source;
      return { list: grants(entry) ? 'allow' : 'deny', text, place: layer.at(key), whyNotInForce: why(entry) };
    });
  const kept = writes && found.kept && `Codex keeps \`${found.kept}\` read-only`;
  const whyLost = (entry: PathEntry): string | undefined => {
    if (entry === found.entry) return kept || undefined;
    const miss = entry.glob && globMiss(setup, sandbox, entry, path);
    if (miss) return GLOB_MISSES[miss][0];
    if (found.access === 'deny') return entry.access === 'deny' ? undefined : 'the deny entry wins';
    return `the entry for ${contractHome(home, found.entry?.path ?? path)} wins`;
  };
  const untrusted = codex.layers().filter(({ ignored, data }) => ignored?.why === 'untrusted' && data.permissions);
  const onceTrusted = untrusted.length > 0 ? sandboxOf(setup, appliedLayers(codex.layers(), ...untrusted)).entries : [];
  const rules = [
    ...rulesOf(sandbox.entries, whyLost),
    ...rulesOf(
      displacedProfile(setup, layers)?.entries ?? [],
      () => '`sandbox_mode` in a file of higher precedence replaces this profile',
    ),
    ...rulesOf(
      onceTrusted.filter(({ source }) => untrusted.some((layer) => layer.path === source?.layer.path)),
      () => whyIgnored(home, CODEX, { why: 'untrusted' }),
    ),
  ];

  const denial: FileRule = {
    list: 'deny',
    text: `${JSON.stringify(contractHome(home, followLinks(path)))} = "${writes ? 'read' : 'deny'}"`,
    place: { path },
  };
  const isOwnProfile = !sandbox.name.startsWith(':');
  return {
    parts: [
      {
        kind: writes ? 'write' : 'read',
        text: path,
        covers: () => true,
        fallback: grants(found) ? 'free' : 'outside',
        narrowest: isOwnProfile && grants(found) ? () => denial : undefined,
      },
    ],
    rules,
    placeOf: ({ place }) => place,
    textOf: ({ text }) => redact(text),
    whereToAdd: () => `[permissions.${sandbox.name}.filesystem]`,
    whyNotInForce: (rule) => rule.whyNotInForce,
    withoutRule: () =>
      kept || `the sandbox ${grants(found) ? 'lets' : 'does not let'} Codex ${writes ? 'write' : 'read'} there`,
    outcome(): { outcome: Outcome; notes: string[] } {
      const notes = [selectionNote(setup, sandbox)];
      const limits = codex
        .otherFiles()
        .filter(limitsSandbox)
        .map((file) => `${file.path} limits the sandbox too, and this answer does not account for those limits.`);
      if (limits.length > 0 && found.access !== 'deny')
        return { outcome: 'client-decides', notes: [...notes, ...limits] };
      if (
        !opensPrograms(setup, sandbox) ||
        sandbox.entries.some((entry) => entry.source && mountProblem(setup, sandbox, entry))
      ) {
        return { outcome: 'refused', notes: [...notes, UNUSABLE] };
      }
      if (grants(found)) return { outcome: 'runs', notes };
      const mayAsk = found.access === 'read' && codex.value(['approval_policy'])?.value !== 'never';
      return mayAsk ? { outcome: 'asks', notes: [...notes, NEEDS_APPROVAL] } : { outcome: 'refused', notes };
    },
  };
}
