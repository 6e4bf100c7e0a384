import { CLAUDE } from './claude/client.ts';
import { CODEX } from './codex/client.ts';
import type { ClientId } from './ids.ts';
import type { Client } from './model.ts';

export const CLIENTS = { claude: CLAUDE, codex: CODEX } satisfies Record<ClientId, Client>;

export const ALL_CLIENTS: readonly Client[] = Object.values(CLIENTS);
