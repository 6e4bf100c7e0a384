// Apart from the clients themselves, so that `--help` loads none of their tables.
export const CLIENT_IDS = ['claude', 'codex'] as const;
export type ClientId = (typeof CLIENT_IDS)[number];
