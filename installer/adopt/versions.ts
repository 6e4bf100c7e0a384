// The kit's version of a file or a setting of the user's. `status` and `adopt` both ask here, and so agree.

import { CLAUDE_STATE } from '../clients/files.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Item } from '../kit/items.ts';
import { fileFor, type KitSetting, placeOf } from '../kit/kit-settings.ts';
import { isOwn, overlayOf } from '../kit/origin.ts';
import { forClaude } from '../kit/servers.ts';
import { identityOf, type Setting } from '../kit/setting.ts';
import { contractHome } from '../paths.ts';
import { isAsGiven } from '../targets/find-setting.ts';
import { asWritten } from '../targets/reconcile.ts';
import { findRecord, type ManagedSetting } from '../targets/record.ts';
import { portableSetting } from './home-paths.ts';
import type { LocalFile, MachineConfig, MachineView } from './machine.ts';
import { withoutSecrets } from './setting-secrets.ts';

/** Looks in one subfolder of the user's kit. An overlay's instructions add to the kit's, so they do not count. */
export function versionOfFile(
  { known }: MachineView,
  { owner, name }: LocalFile,
  subfolder: ClientId,
): Item | undefined {
  const isInstructions = name === owner.client.instructionsFile;
  return known.items.findLast(
    (item) =>
      isOwn(item) &&
      item.client === subfolder &&
      (isInstructions ? item.part === 'instructions' && !overlayOf(item) : item.name === name),
  );
}

/** The fingerprint of the copy that an earlier run made of a file that stays where it is. */
export function copyMadeOf({ owner: { context, draft, client }, path }: LocalFile): string | undefined {
  return findRecord(context, draft, client.id)?.choices.kept?.[contractHome(context.home, path)]?.fingerprint;
}

function isSame(a: Setting, b: Setting): boolean {
  return identityOf(a) === identityOf(b) && isAsGiven({ path: [], value: a.value }, b);
}

/** What dotrig holds in the place of each of a file's settings. */
export function writtenIn({ owner, file }: MachineConfig): (setting: Setting) => ManagedSetting | undefined {
  const written = new Map(owner.previous.configs[file]?.settings.map((one) => [identityOf(asWritten(one)), one]));
  return (setting) => written.get(identityOf(setting));
}

interface SettingVersions {
  /** Whether it is as dotrig wrote it. */
  isManaged: boolean;
  /** Whether a kit or source has it exactly as the machine does. */
  isDeclared: boolean;
  /** Whether the user's kit has it in any form, or it is unchanged from the kit or source that dotrig took it from. */
  isSaved: boolean;
  /** What the user's kit has in its place. */
  own?: KitSetting;
  /** The setting without its secrets, the names of those, and the form that a kit would hold. */
  cleaned: Setting;
  secrets: string[];
  portable: Setting;
}

export function versionsOfSetting(
  { context, knownSettings }: MachineView,
  { owner, file }: MachineConfig,
  local: Setting,
  written?: ManagedSetting,
): SettingVersions {
  const { setting: cleaned, names: secrets } = withoutSecrets(local);
  const portable = portableSetting(context, cleaned);
  const managed = written && isSame(asWritten(written), local) ? written : undefined;
  const forms = [local, cleaned, portable, file === CLAUDE_STATE ? forClaude(cleaned) : [], managed ?? []].flat();
  const place = { client: owner.client.id, file: fileFor(file, local) };
  const versions = forms.flatMap((form) => knownSettings.get(placeOf({ ...form, ...place })) ?? []);
  return {
    isManaged: managed !== undefined,
    isDeclared: versions.some((version) => isSame(local, version)),
    isSaved: versions.some((version) => (managed || isOwn(version)) && forms.some((form) => isSame(form, version))),
    own: versions.find(isOwn),
    cleaned,
    secrets,
    portable,
  };
}
