import type { Description } from '../clients/driver/describe.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Setup } from '../clients/setup.ts';

interface InstalledClient extends Description {
  program: string;
}

export type InstalledClients = Partial<Record<ClientId, InstalledClient>>;

/** What one run looks at. */
export interface Scope extends Setup {
  /** From the project's root down to the start. Home is left out where it is checked as home. */
  projectDirs: string[];
  clients: InstalledClients;
}
