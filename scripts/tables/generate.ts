import type { Launch } from '../../installer/clients/driver/launch.ts';
import type { ClientId } from '../../installer/clients/ids.ts';
import { claudeTables } from './claude.ts';
import { codexTables } from './codex.ts';
import { render } from './render.ts';

const TABLES_OF = { claude: claudeTables, codex: codexTables };

/** Relative to the package, which is the working folder of every npm script. */
export function generatedFile(id: ClientId): string {
  return `installer/clients/${id}/generated.ts`;
}

/** The text of a client's generated file. It overwrites the client's configuration, so the home must be a throwaway. */
export async function generate(id: ClientId, how: Launch): Promise<string> {
  return render(await TABLES_OF[id](how));
}
