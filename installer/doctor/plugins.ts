// Plugins that the clients install themselves. Reports those that are absent, and adapts the findings in the others,
// because a user should not edit the client's copy of a plugin.

import { pluginsFolder } from '../clients/claude/marketplaces.ts';
import { MARKETPLACE } from '../clients/claude/plugins.ts';
import { ALL_CLIENTS } from '../clients/clients.ts';
import { pluginCache } from '../clients/codex/plugins.ts';
import type { AbsentPlugin, BrokenFile, Client } from '../clients/model.ts';
import { parsePluginId } from '../clients/plugin-id.ts';
import { names } from '../clients/shape.ts';
import { pathExists } from '../disk/files.ts';
import { attempt } from '../errors.ts';
import { faultFinding } from '../findings/faults.ts';
import { type Check, type Finding, finding } from '../findings/finding.ts';
import { unreadableFinding } from '../findings/unreadable.ts';
import { listed, quoted } from '../findings/wording.ts';
import { valueAt } from '../formats/config.ts';
import { groupBy } from '../group-by.ts';
import { isGenerated } from '../memory/awaits-setup.ts';
import { ancestry, isInside } from '../paths.ts';
import { describeAbsent } from '../targets/absent-plugins.ts';
import type { Scope } from './scope.ts';

/** Findings that only a plugin's author needs, as the plugin works for its user. */
const FOR_AUTHORS =
  names(`argument-numbering backup-loaded builtin-replaced file-ignored frontmatter-cut hook-event-unknown
  hook-field-ignored hook-matcher-suspect hook-note hook-runs-twice inline-command-refused key-misplaced key-misspelt
  key-unknown mcp-field-ignored mcp-note model-unknown name-clash name-overridden not-a-definition placeholder-in-code
  placeholder-literal tool-retired tool-unknown`);

/** Findings that mean that part of a plugin does not work, and that only a change to its files can fix. */
const IN_ITS_FILES =
  /^(?:hook-(?!untrusted)|agent-|frontmatter-|skill-(?:file|not)|prompt-script-|link-|file-unreadable|plugin-invalid|codex-variable-literal|mcp-(?!variable-unset))/;

/** Without home, only a marketplace that lies in the project can be judged. */
function isKnowable(scope: Scope, { lacks, broken }: AbsentPlugin): boolean {
  if (scope.withHome || broken) return true;
  if (!lacks || 'marketplace' in lacks) return false;
  const path = 'folder' in lacks ? lacks.folder : 'source' in lacks ? lacks.source : undefined;
  // A missing folder may be a submodule that has yet to be fetched.
  return (
    !path ||
    (isInside(scope.root, path) && !isGenerated(scope, path) && !pathExists(scope.disk, `${scope.root}/.gitmodules`))
  );
}

function brokenFileFinding(
  scope: Scope,
  client: Client,
  { path, problem }: BrokenFile,
  absent: AbsentPlugin[],
): Finding {
  const loss = `${client.title} does not load ${listed(absent.map(({ id }) => quoted(id)))}`;
  const fix = describeAbsent(scope.context, client, absent)
    .map((one) => one.fix)
    .join(' ');
  switch (problem.why) {
    case 'missing':
      return finding('plugin-missing', { path }, `This path does not exist, so ${loss}.`, fix);
    case 'malformed':
      return finding('plugin-invalid', { path }, `This file is not valid JSON of the expected form, so ${loss}.`, fix);
    case 'bad-key': {
      const found = faultFinding(problem.file, problem.fault, loss);
      return finding('plugin-invalid', found, found.message, isInside(pluginsFolder(scope), path) ? fix : found.fix);
    }
    default:
      return { ...unreadableFinding(path, problem, loss), fix };
  }
}

export function* checkAbsentPlugins(scope: Scope): Check {
  for (const client of ALL_CLIENTS) {
    const layers = scope[client.id].layers().filter(({ data, ignored }) => data[client.pluginsKey] && !ignored);
    if (layers.length === 0) continue;
    const absent = client.absentPlugins(scope, scope[client.id]).flatMap((plugin) => {
      const layer = layers.findLast(({ data }) => valueAt(data, [client.pluginsKey, plugin.id]));
      return layer && isKnowable(scope, plugin) ? { ...plugin, layer } : [];
    });
    for (const alike of groupBy(
      absent,
      (one) => one.broken?.path ?? `${one.layer.path} ${!one.arrivesAtStart}`,
    ).values()) {
      const [{ layer, broken, arrivesAtStart }] = alike;
      if (broken) yield brokenFileFinding(scope, client, broken, alike);
      for (const { id, message, fix } of broken ? [] : describeAbsent(scope.context, client, alike)) {
        yield finding(
          arrivesAtStart ? 'plugin-absent' : 'plugin-missing',
          layer.at([client.pluginsKey, id]),
          message,
          fix,
        );
      }
    }
  }
}

/**
 * What to do about a fault in a client's copy, by the folder of a plugin or the file of a marketplace. A plugin in a
 * marketplace folder of the user's is theirs to edit.
 */
function adviceByCopy(scope: Scope): Map<string, string> {
  const advice = new Map<string, string>();
  const aboutPlugin = (id: string, update: string, remove: string): string =>
    `This file is part of the plugin ${id}. Try \`${update} ${id}\`, tell its author, or run \`${remove} ${id}\`.`;
  for (const { folder, files } of scope.claude.plugins()) {
    const { path, pluginId } = folder;
    if (!pluginId || !isInside(pluginsFolder(scope), path)) continue;
    advice.set(path, aboutPlugin(pluginId, 'claude plugin update', 'claude plugin disable'));
    const { marketplace } = parsePluginId(pluginId);
    for (const file of files.filter((one) => one.path.endsWith(MARKETPLACE) && !isInside(path, one.path)))
      advice.set(file.path, `Try \`claude plugin marketplace update ${marketplace}\`, or tell its author.`);
  }
  for (const { folder } of scope.codex.plugins())
    advice.set(folder.path, aboutPlugin(folder.pluginId ?? '', 'codex plugin add', 'codex plugin remove'));
  return advice;
}

function forUser(advice: string, [first, ...more]: [Finding, ...Finding[]]): Finding {
  const others = more.length > 0 ? ` There ${more.length > 1 ? 'are' : 'is'} ${more.length} more of this kind.` : '';
  const meanwhile = first.code === 'hook-script-not-executable' ? ' Until then, run `chmod +x` on the script.' : '';
  return { ...first, message: first.message + others, fix: advice + meanwhile };
}

/** `--fix` leaves a client's state file and its copies of plugins alone. A plugin gets one finding for each code. */
export function withPluginAdvice(scope: Scope, findings: readonly Finding[]): Finding[] {
  // A plugin that cannot be read has been reported by the check that failed on it.
  const copies = attempt(() => adviceByCopy(scope)) ?? new Map<string, string>();
  const adviceFor = ({ path }: Finding): string | undefined =>
    copies.size === 0 ? undefined : ancestry(path).flatMap((folder) => copies.get(folder) ?? [])[0];
  const isClients = ({ path }: Finding): boolean =>
    path === scope.context.claudeStateFile ||
    [pluginsFolder(scope), pluginCache(scope)].some((one) => isInside(one, path));
  const groups = groupBy(findings, (found) => {
    const advice = IN_ITS_FILES.test(found.code) ? adviceFor(found) : undefined;
    return advice ? `${advice} ${found.code}` : found;
  });
  return [...groups.values()].flatMap((alike) => {
    const [first] = alike;
    const advice = adviceFor(first);
    if (advice && FOR_AUTHORS.includes(first.code)) return [];
    const found = advice && IN_ITS_FILES.test(first.code) ? forUser(advice, alike) : first;
    return isClients(found) ? { ...found, autofix: undefined } : found;
  });
}
