// What `explain` says of a key. The fields of `KeyReport` are those of `--json`.

import type { ClientId } from '../clients/ids.ts';
import type { Level } from '../clients/model.ts';
import type { KeyPath, Value } from '../formats/config.ts';

export interface Setting {
  value: Value;
  path: string;
  line: number | null;
  level: Level;
}

export interface KeyAnswer {
  /** As the files spell it. */
  key: KeyPath;
  inForce: Setting | undefined;
  /** The strongest first. `merged`: some of the value in force comes from there. */
  others: (Setting & { merged: boolean; why: string })[];
  notes: string[];
}

export type KeyReport = (Setting | Record<keyof Setting, null>) &
  Pick<KeyAnswer, 'others' | 'notes'> & { client: ClientId; key: string };
