// Decides which new and changed settings of this machine go into the kit, and into which of its files.

import { join } from 'node:path';
import { CLAUDE_SETTINGS_FILE, CLAUDE_STATE, CODEX_CONFIG_FILE, CODEX_HOOKS_FILE } from '../clients/files.ts';
import { startAt } from '../clients/start.ts';
import { sameValue } from '../formats/config.ts';
import { itemOfSetting } from '../kit/config-files.ts';
import { isConvertedServer, type KitSetting, scriptsOf } from '../kit/kit-settings.ts';
import { SERVERS_FILE } from '../kit/layout.ts';
import { isOwn, overlayOf } from '../kit/origin.ts';
import { scriptsNamedBy } from '../kit/referenced-files.ts';
import { isServer, type Setting, shellCommandOf } from '../kit/setting.ts';
import { subfolderToFill } from '../kit/subfolders.ts';
import type { ClientFolder } from '../targets/client-folder.ts';
import { findRecord, type ManagedSetting } from '../targets/record.ts';
import { checkedKitPath, leaveBehind, leaveSecret, type Scan } from './candidates.ts';
import { considerFile } from './files.ts';
import { namesHome } from './home-paths.ts';
import { isUsers, type MachineConfig } from './machine.ts';
import { holdsSecret, masked } from './setting-secrets.ts';
import { versionsOfSetting, writtenIn } from './versions.ts';

const SET_IT_THERE =
  'It keeps working here. Set it by hand on each machine, or read the secret from an environment variable.';

/** The item of the script that the setting runs, or why the setting cannot go without it. */
function scriptOf(scan: Scan, owner: ClientFolder, setting: Setting, item: string): { id?: string; lacks?: string } {
  const names = scriptsNamedBy(shellCommandOf(setting) ?? '', owner.client.id);
  const name = names.find((one) => scan.draft.kindOf(join(owner.path, one)) === 'file');
  if (name === undefined) return {};
  const path = join(owner.path, name);
  if (!name.startsWith('hooks/') && isUsers(owner, path)) considerFile(scan, { id: item, owner, path, name });
  const candidate = scan.fileAt.get(path);
  const inKit = scriptsOf(scan.known.items, { ...setting, client: owner.client.id }).find(isOwn);
  const id = candidate?.id ?? inKit?.id;
  return id === undefined ? { lacks: name } : { id: item === 'hooks' ? id : item };
}

/** Each key can be chosen by itself. */
export function idOfSetting(item: string, { key }: Setting): string {
  return item === 'settings' ? `${item}/${key.join('.')}` : item;
}

/** Whether the user gave it with a flag or in the wizard. */
function isChoice({ owner: { context, draft, client }, file }: MachineConfig, { key }: Setting): boolean {
  return (
    file === client.mainConfig &&
    Object.hasOwn(findRecord(context, draft, client.id)?.choices.values ?? {}, key.join('.'))
  );
}

/** Why a value that differs from the kit's is not saved over it unasked. */
function whyNotSaved(
  { isInUse }: Scan,
  config: MachineConfig,
  version: KitSetting,
  written?: ManagedSetting,
): string | undefined {
  if (isChoice(config, version)) return ', because you chose it for this machine with a flag or in the wizard';
  // The machine had its own value all along, which is no change to the kit's.
  if (!isInUse || !written) return '';
  return sameValue(written.value, version.value) ? undefined : ', which has changed too';
}

/** Why a setting cannot be in any kit, and what to do. */
function whyNoKitCanHold({ context }: Scan, file: string, setting: Setting): [why: string, fix: string] | undefined {
  const name = setting.key.join('.');
  if (namesHome(context, name))
    return [`${setting.key[0]} has a key that is a path of this machine`, 'Set it on each machine.'];
  if (file === CODEX_CONFIG_FILE && setting.kind === 'hook')
    return [
      `${name}, as dotrig does not adopt hooks from ${CODEX_CONFIG_FILE}`,
      `Move it to ${CODEX_HOOKS_FILE}, then adopt again.`,
    ];
  return file === CLAUDE_SETTINGS_FILE && isServer(setting)
    ? [`${name} has no effect in this file`, 'See `dotrig doctor`.']
    : undefined;
}

/** The kit's file for a setting. A changed one stays where it is declared, which may be an overlay. */
function destinationOf(scan: Scan, { owner, file }: MachineConfig, version?: KitSetting): string {
  if (version && !isConvertedServer(version)) return checkedKitPath(scan, version.source);
  const overlay = version && overlayOf(version);
  const { id } = owner.client;
  const subfolder =
    overlay === undefined ? scan.subfolderOf(id) : subfolderToFill(scan.draft, join(scan.root, overlay), id);
  return checkedKitPath(scan, join(subfolder, file === CLAUDE_STATE ? SERVERS_FILE : file));
}

/** `written` is what dotrig holds in the setting's place. */
function considerSetting(scan: Scan, config: MachineConfig, local: Setting, written?: ManagedSetting): void {
  const { owner, file, path } = config;
  const client = owner.client.id;
  const item = itemOfSetting(file, local);
  const [id, name] = [idOfSetting(item, local), local.key.join('.')];
  const leave = (why: string, fix: string): void => leaveBehind(scan, id, path, why, fix);
  const {
    isManaged,
    isSaved,
    own: version,
    cleaned,
    secrets,
    portable,
  } = versionsOfSetting(scan, config, local, written);
  // The setting may come from a source whose folder is missing.
  if (isSaved || (isManaged && scan.known.missing.length > 0)) return;
  // The kit has changed or dropped it, and this machine has yet to follow.
  if (isManaged && !isChoice(config, local)) return;
  if (holdsSecret(local.key.at(-1), cleaned.value))
    return leaveSecret(
      scan,
      id,
      { path },
      `${local.kind === 'rule' ? masked(local) : name} looks like a secret, or holds one`,
      SET_IT_THERE,
    );
  if (secrets.length > 0) {
    leaveSecret(scan, id, { path }, `${secrets.join(', ')} of ${name}, which looks like a secret`, SET_IT_THERE);
    // Without its secret, this would overwrite a version in the kit that may read a variable.
    if (version) return;
  }
  const dispute = version && !scan.isNamed(id) ? whyNotSaved(scan, config, version, written) : undefined;
  if (dispute !== undefined)
    return leave(
      `your ${name} differs from the kit's${dispute}`,
      `To save yours, adopt with --only ${id}. To take the kit's, run \`dotrig install --reset ${name}\`.`,
    );
  const reason = whyNoKitCanHold(scan, file, local);
  if (reason) return leave(...reason);
  const script = scriptOf(scan, owner, portable, item);
  if (script.lacks) return leave(`${name} runs ${script.lacks}, which is not in your kit`, 'It keeps working here.');

  scan.settings.push({
    id: item === 'hooks' ? (script.id ?? id) : id,
    item: script.id ?? item,
    client,
    file,
    destination: destinationOf(scan, config, version),
    replaces: version && !isConvertedServer(version) ? version : undefined,
    value: { local, portable },
    isPartial: !sameValue(cleaned.value, local.value),
  });
}

export function considerSettings(scan: Scan, config: MachineConfig): void {
  const writtenFor = writtenIn(config);
  // Codex's marketplace is a table of keys, and is of no use without the one that holds its address.
  const marketplaceOf = ({ key: [table, name] }: Setting): string | undefined =>
    table === 'marketplaces' ? name : undefined;
  const isSecret = (one: Setting): boolean => holdsSecret(one.key.at(-1), one.value);
  const held = new Set(config.settings.filter((one) => marketplaceOf(one) && isSecret(one)).map(marketplaceOf));
  for (const setting of config.settings.filter((one) => !held.has(marketplaceOf(one)) || isSecret(one)))
    considerSetting(scan, config, setting, writtenFor(setting));
}

/**
 * Marketplaces that only the client's own state lists. Adopting one also writes it to this machine's settings, so it is
 * left if another tool manages that file.
 */
export function considerUndeclared(scan: Scan, owner: ClientFolder): void {
  const { context, draft } = scan;
  const { client } = owner;
  const start = startAt(context, context.realHome, { disk: draft.view() });
  const config = {
    owner,
    file: client.mainConfig,
    path: join(owner.path, client.mainConfig),
    settings: [],
    machineState: [],
  };
  for (const declaration of client.undeclared?.(start, client.load(start)) ?? []) {
    const setting: Setting = { kind: 'key', ...declaration };
    const count = scan.settings.length;
    const why = `the marketplace ${declaration.key.at(-1)}, which ${client.title} has added without declaring it in this file`;
    if (scan.managerOf(config) === undefined) considerSetting(scan, config, setting);
    else leaveBehind(scan, 'settings', config.path, why, `Add this to the file, then adopt again: ${masked(setting)}`);
    for (const candidate of scan.settings.slice(count)) candidate.isPartial = true;
  }
}
