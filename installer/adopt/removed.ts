// Settings that dotrig installed, and that the user has since taken out of this machine's files.

import { CODEX_CONFIG_FILE } from '../clients/files.ts';
import { sameValue } from '../formats/config.ts';
import { isConvertedServer, type KitSetting, placeOf } from '../kit/kit-settings.ts';
import { isOwn, originTitle } from '../kit/origin.ts';
import { identityOf } from '../kit/setting.ts';
import type { ClientFolder } from '../targets/client-folder.ts';
import { asWritten } from '../targets/reconcile.ts';
import type { ManagedSetting } from '../targets/record.ts';
import { checkedKitPath, leaveBehind, type Scan } from './candidates.ts';
import { type MachineConfig, removedItems } from './machine.ts';
import { masked } from './setting-secrets.ts';
import { idOfSetting } from './settings.ts';

/** Why the kit keeps its version, and what to do. */
function whyKitKeeps(version: KitSetting, { client }: MachineConfig['owner']): [why: string, fix: string] | undefined {
  const disable = `\`dotrig disable ${version.item} --client ${client.id}\` switches that item off here.`;
  if (!isOwn(version)) return [`it comes from ${originTitle(version.origin)}`, disable];
  if (isConvertedServer(version)) return ['the kit declares it for both clients', disable];
  const isInToml = version.kind === 'hook' && version.source.endsWith(CODEX_CONFIG_FILE);
  return isInToml
    ? ["dotrig does not edit hooks in the kit's config.toml", 'Remove it from that file by hand.']
    : undefined;
}

export function considerRemovals(scan: Scan, config: MachineConfig): void {
  const { owner, file, path, settings } = config;
  const client = owner.client.id;
  const present = new Set(settings.map(identityOf));
  const managed = owner.previous.configs[file]?.settings ?? [];
  const gone = managed.filter((one) => !present.has(identityOf(asWritten(one))));
  // A file that was deleted or overwritten is an accident, which must not reach every machine.
  const isWiped = scan.draft.kindOf(path) !== 'file' || (gone.length > 1 && gone.length === managed.length);
  const doubtOf = (written: ManagedSetting, version: KitSetting): string | undefined => {
    if (isWiped) return "this file has lost all of the kit's settings, which may be an accident";
    return sameValue(written.value, version.value) ? undefined : 'the kit has changed it since';
  };
  for (const written of gone) {
    const version = scan.knownSettings.get(placeOf({ ...written, client, file }))?.at(-1);
    if (!version) continue;
    const { item } = version;
    const id = idOfSetting(item, version);
    const doubt = scan.isNamed(id) ? undefined : doubtOf(written, version);
    const [why, fix] =
      whyKitKeeps(version, owner) ?? (doubt ? [doubt, `To remove it from the kit too, adopt with --only ${id}.`] : []);
    if (why && fix) leaveBehind(scan, id, path, `the removal of ${masked(version)}, as ${why}`, fix);
    else
      scan.settings.push({
        id,
        item,
        client,
        file,
        destination: checkedKitPath(scan, version.source),
        replaces: version,
      });
  }
}

/** Deleting a file from the kit is left to the user, as one that is gone here may be an accident. */
export function noteRemovedItems(scan: Scan, owner: ClientFolder): void {
  for (const { item, path } of removedItems(scan, owner)) {
    const fix = `Delete it from the kit too, or bring it back with \`dotrig install --reset ${item}\`.`;
    leaveBehind(scan, item, path, `the removal of ${item}`, fix);
  }
}
