// In a file of their own, so that `--help` loads none of the clients' tables.
export const CLIENT_IDS = ['claude', 'codex'] as const;
export type ClientId = (typeof CLIENT_IDS)[number];
