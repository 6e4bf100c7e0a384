// What to raise or switch off so that a listing fits.

import { join } from 'node:path';
import { CLIENTS } from '../../clients/clients.ts';
import { PROJECT_FOLDERS } from '../../clients/files.ts';
import type { ClientId } from '../../clients/ids.ts';
import type { ListedSkill, Listing } from '../../clients/listing.ts';
import type { Setup } from '../../clients/setup.ts';
import { grouped, plural } from '../../formats/printable.ts';
import { groupBy } from '../../group-by.ts';
import { contractHome } from '../../paths.ts';
import { sumOf } from '../../sum-of.ts';
import { type InstalledAt, ownerOf, ownerTitle, type Share, sharesOf } from './owners.ts';

interface Wording {
  /** A key and its value, as the config file has them. */
  setting: (key: readonly string[], value: number) => string;
  /** Each of these is the end of a sentence. */
  oneSkill: (name: string, file: string) => string;
  plugin: (skill: ListedSkill, file: string) => string;
  bundled: string;
}

const WORDING: Record<ClientId, Wording> = {
  claude: {
    setting: ([key, inner], value) => (inner ? `\`"${key}": {"${inner}": "${value}"}\`` : `\`"${key}": ${value}\``),
    oneSkill: (name, file) =>
      `\`"skillOverrides": {"${name}": "user-invocable-only"}\` in ${file} takes the longest skill off the list, and keeps its slash command`,
    // skillOverrides does not reach a plugin's skills.
    plugin: ({ file }) =>
      `\`claude plugin disable ${file?.folder.pluginId ?? `${file?.folder.plugin}@skills-dir`}\` switches the plugin off`,
    bundled: '`"disableBundledSkills": true`',
  },
  codex: {
    setting: ([table, key], value) => `\`${key} = ${value}\` under \`[${table}]\``,
    oneSkill: (name, file) =>
      `\`[[skills.config]]\` with \`name = "${name}"\` and \`enabled = false\` in ${file} switches the longest skill off`,
    plugin: ({ file }, config) =>
      `\`enabled = false\` under \`[plugins."${file?.folder.pluginId}"]\` in ${config} switches the plugin off`,
    bundled: '`enabled = false` under `[skills.bundled]`',
  },
};

function usersConfig({ context }: Setup, id: ClientId): string {
  return contractHome(context.home, join(CLIENTS[id].folder(context), CLIENTS[id].mainConfig));
}

/** The file in which to change a setting: the one that sets it, or else the user's, or without home the project's. */
export function configToEdit(setup: Setup, id: ClientId, setBy?: { path: string }): string {
  if (setBy) return contractHome(setup.context.home, setBy.path);
  return setup.withHome ? usersConfig(setup, id) : join(PROJECT_FOLDERS[id], CLIENTS[id].mainConfig);
}

export function settingText(client: ClientId, key: readonly string[], value: number): string {
  return WORDING[client].setting(key, value);
}

const neededBy = ({ skills }: Pick<Share, 'skills'>): number => sumOf(skills, ({ needed }) => needed);

/** The owner whose skills need the most room. Bundled skills are left out. */
export function largestShare(listing: Listing, installedAt: InstalledAt): Share | undefined {
  const shares = sharesOf({ ...listing, agents: [] }, installedAt).filter(({ owner }) => owner.kind !== 'bundled');
  return shares.sort((a, b) => neededBy(b) - neededBy(a))[0];
}

function switchOff(setup: Setup, { client, unit }: Listing, share: Share, installedAt: InstalledAt): string {
  const items = groupBy(share.skills, (skill) => ownerOf(skill, installedAt).item ?? skill);
  const [longest] = [...items.values()].reduce((most, skills) =>
    neededBy({ skills }) > neededBy({ skills: most }) ? skills : most,
  );
  const { kind, item, name } = ownerOf(longest, installedAt);
  const lead = `The most comes from ${ownerTitle(share.owner)} (${plural(share.skills.length, 'skill')}, ${grouped(neededBy(share))} ${unit})`;
  const whole = kind === 'source' ? `, and \`dotrig remove ${name}\` removes the whole source` : '';
  if (item) return `${lead}: \`dotrig disable ${item}\` switches off its largest item${whole}.`;
  // Codex takes these switches from the user's file alone.
  const file = client === 'codex' ? usersConfig(setup, client) : configToEdit(setup, client);
  const wording = WORDING[client];
  return `${lead}: ${kind === 'plugin' ? wording.plugin(longest, file) : wording.oneSkill(longest.name, file)}.`;
}

export function listingAdvice(setup: Setup, listing: Listing, share: Share, installedAt: InstalledAt): string {
  const { client, raise, needed, budget, unit, skills } = listing;
  const raising = raise
    ? `Set ${settingText(client, raise.key, raise.value)} in ${configToEdit(setup, client, raise.layer)}, or switch skills off.`
    : 'No setting raises the budget that far, so switch skills off.';
  const bundled = neededBy({ skills: skills.filter(({ file }) => !file) });
  const isEnough = bundled > needed - budget && skills.filter(({ file }) => !file).length > 1;
  const without = isEnough
    ? ` The client's own skills take ${grouped(bundled)} ${unit}: ${WORDING[client].bundled} drops them.`
    : '';
  return `${raising} ${switchOff(setup, listing, share, installedAt)}${without}`;
}
