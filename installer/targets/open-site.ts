import { join } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { Refusal } from '../errors.ts';
import { type Kit, readKit } from '../kit/kit.ts';
import { STORE } from '../kit/layout.ts';
import { isSelected } from '../kit/parts.ts';
import { identityOf } from '../kit/setting.ts';
import { expandHome } from '../paths.ts';
import { type Choices, type ClientRecord, findRecord, folderOf, type HeldSetting } from './record.ts';
import { isStoreKey, type Policy, pathOf, type Run, type Site } from './site.ts';

/** What is asked of one client folder. */
export interface Order {
  client: ClientId;
  /** Undefined removes dotrig from the folder. */
  choices: Choices | undefined;
  /** The keys of `choices.values` that were chosen on this run. */
  asked?: readonly string[];
  /** Settings of the user's that have just gone into their kit, by file. */
  adopted?: ReadonlyMap<string, readonly HeldSetting[]>;
}

const NO_KIT: Kit = { items: [], settings: [], findings: [] };
const VARIABLES = { claude: 'CLAUDE_CONFIG_DIR', codex: 'CODEX_HOME' } as const;

export function openRun(context: Context, draft: Draft, policy: Partial<Policy>): Run {
  const copies = new Map<string, string>();
  for (const client of CLIENT_IDS) {
    for (const [key, held] of Object.entries(findRecord(context, draft, client)?.record.entries ?? {})) {
      if (isStoreKey(key)) copies.set(draft.resolve(join(folderOf(context, client), key)), held.fingerprint);
    }
  }
  const defaults: Policy = { replaces: () => false, restores: false, upgrades: true, adopts: new Map() };
  const reports = { findings: [], states: [], clashes: [] };
  return {
    context,
    draft,
    policy: { ...defaults, ...policy },
    ...reports,
    copies,
    leaving: new Set(),
    rescued: new Set(),
    parsed: new Map(),
  };
}

/** Both clients mostly have the same kit, which is then read once. */
export function kitReader(context: Context, draft: Draft): (choices: Choices) => Kit {
  const kits = new Map<string, Kit>();
  return ({ builtin, kit }) => {
    const key = `${builtin} ${kit?.path}`;
    const read = kits.get(key) ?? readKit(context, draft, { builtin, own: kit && expandHome(context.home, kit.path) });
    kits.set(key, read);
    return read;
  };
}

function checkFolder({ context, draft }: Run, client: ClientId): void {
  const path = folderOf(context, client);
  const variable = VARIABLES[client];
  if (context.env[variable]?.startsWith('~')) {
    throw new Refusal(
      `${variable} starts with a ~ that no shell expanded`,
      'Write $HOME in its place, then run again.',
    );
  }
  if (draft.outline(path).kind !== 'absent' && draft.outline(draft.resolve(path)).kind !== 'folder') {
    throw new Refusal('this does not lead to a folder', 'Repair it or move it away, then run again.', { path });
  }
}

/** A folder that was deleted as a whole is a fresh start, and not a wish to go without each thing that was in it. */
function stillHeld(run: Run, folder: string, record: ClientRecord | undefined): Site['held'] {
  if (!record) return { entries: new Map(), configs: {} };
  const entries = Object.entries(record.entries);
  const isInFolder = ([key]: [string, unknown]): boolean => !/^[~/]/.test(key);
  const isThere = (key: string): boolean => run.draft.outline(pathOf({ ...run, folder }, key)).kind !== 'absent';
  const hadStore = entries.some(([key]) => isStoreKey(key));
  const isWiped = hadStore
    ? !isThere(STORE) && !entries.filter(isInFolder).some(([key]) => isThere(key))
    : !isThere('.');
  if (isWiped) return { entries: new Map(entries.filter((entry) => !isInFolder(entry))), configs: {} };
  return { entries: new Map(entries), configs: { ...record.configs }, block: record.block };
}

export function openSite(run: Run, { client, choices, adopted }: Order, whole: Kit = NO_KIT): Site {
  const folder = folderOf(run.context, client);
  if (choices) checkFolder(run, client);
  const held = stillHeld(run, folder, findRecord(run.context, run.draft, client)?.record);
  for (const [file, settings] of adopted ?? []) {
    const earlier = held.configs[file] ?? { settings: [], containers: [] };
    const identities = new Set(settings.map(identityOf));
    const others = earlier.settings.filter((one) => !identities.has(identityOf(one)));
    held.configs[file] = { ...earlier, settings: [...others, ...settings] };
  }
  const kit = {
    ...whole,
    items: whole.items.filter(({ id }) => isSelected(choices ?? {}, id)),
    settings: whole.settings.filter(({ item }) => isSelected(choices ?? {}, item)),
  };
  const inOwnKit = new Set([
    ...whole.items.filter(({ builtin }) => !builtin).map(({ id }) => id),
    ...whole.settings.filter(({ builtin }) => !builtin).map(identityOf),
  ]);
  const isWithdrawn = (name: string): boolean => choices?.kit !== undefined && !inOwnKit.has(name);
  return { ...run, client, folder, choices, kit, isWithdrawn, held, next: { entries: {}, configs: {}, folders: [] } };
}
