// New, changed and removed settings, written into the kit's files.

import { basename, dirname } from 'node:path';
import { formatOf } from '../clients/layer.ts';
import { groupBy } from '../group-by.ts';
import { KIT_GROUP } from '../kit/clone.ts';
import { inShapedFile, readSettings } from '../kit/config-files.ts';
import { describe, identityOf, inHome, type Setting } from '../kit/setting.ts';
import { detailsOf } from '../targets/compare/config-report.ts';
import { openDocument } from '../targets/document.ts';
import { reconcile } from '../targets/reconcile.ts';
import type { Scan, SettingCandidate } from './candidates.ts';

function tablesAbove({ key }: Setting): string[][] {
  return key.map((_, index) => key.slice(0, index + 1));
}

export function draftSettings({ context, draft }: Scan, settings: readonly SettingCandidate[]): void {
  for (const [path, candidates] of groupBy(settings, ({ destination }) => destination)) {
    const text = draft.readText(path) ?? '';
    const declared = readSettings(draft, candidates[0].client, dirname(path), basename(path)).settings;
    const replaced = new Set(candidates.flatMap(({ replaces }) => (replaces ? identityOf(replaces) : [])));
    const old = declared
      .filter((one) => replaced.has(identityOf(inHome(context.home, one))))
      .map((one) => ({ ...one, item: '' }));
    const wanted = (isNew: boolean): (Setting & { item: string })[] =>
      candidates.flatMap(({ value, replaces }) =>
        value && !replaces === isNew ? { ...value.portable, item: '' } : [],
      );
    inShapedFile(path, text, () => {
      const document = openDocument(formatOf(path), text);
      // The kit's file is brought up to date just as an install would a client's.
      const { outcomes } = reconcile(
        document,
        { settings: old, containers: old.flatMap(tablesAbove) },
        wanted(false),
        () => false,
      );
      const added = wanted(true);
      document.add(added);
      // These settings are in effect on this machine already, so the plan does not flag them as grants.
      const details = [...detailsOf(outcomes), ...added.map((setting) => `+ ${describe(setting)}`)];
      draft.writeText(path, document.text(), { group: KIT_GROUP, details });
    });
  }
}
