// The document of `dotrig memory --json`.

import type { ClientId } from '../clients/ids.ts';
import type { CodexVisit } from './codex.ts';
import type { Inspection } from './inspect.ts';
import { belowCodex, type Later, loadsLater, nestedVisits } from './nested.ts';
import { isLoaded, type MemoryLevel, type Outcome, sizeOf, type Visit } from './visit.ts';

interface ReportedFile {
  /** The real path. */
  path: string;
  bytes: number;
  tokens: number;
  source: MemoryLevel;
  /** The path by which the client reaches it, where that is a link. */
  via?: string;
  importedBy?: string;
  /** The setting that holds the text, where the path is a settings file. */
  key?: string;
  /** The size on disk, where Codex sends less. */
  cutFrom?: number;
}

interface MemoryReport {
  client: ClientId;
  folder: string;
  atStart: ReportedFile[];
  afterRead: ReportedFile[];
  onTouch: (ReportedFile & { folder?: string; patterns?: string[] })[];
  skipped: { path: string; reason: Outcome }[];
  nested: {
    directories: { path: string; bytes: number }[];
    bytes: number;
    fits: boolean;
    complete: boolean;
    maxDirs: number;
    maxBytes: number;
  };
}

const BYTES_PER_TOKEN = 4;

export function estimateTokens(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}

export function sentBytes(visit: CodexVisit): number {
  return visit.cutAt ?? sizeOf(visit);
}

function reported(visit: CodexVisit): ReportedFile {
  const path = visit.entry.real ?? visit.path;
  return {
    path,
    bytes: sentBytes(visit),
    tokens: estimateTokens(sentBytes(visit)),
    source: visit.source,
    via: path === visit.path ? undefined : visit.path,
    importedBy: visit.importer?.visit.entry.real,
    key: visit.key,
    cutFrom: visit.cutAt === undefined ? undefined : sizeOf(visit),
  };
}

function isSkipped({ outcome }: Visit): boolean {
  return !['loads', 'waits', 'missing', 'duplicate'].includes(outcome);
}

/** What each client makes of the files below its start. */
const BELOW_START: Record<ClientId, (of: Inspection) => { below: Visit[]; afterRead: Visit[]; onTouch: Later[] }> = {
  claude: ({ claude, nested, afterRead }) => ({
    below: nestedVisits(nested),
    afterRead,
    onTouch: loadsLater(claude, nested),
  }),
  codex: ({ nested }) => ({ below: belowCodex(nested), afterRead: [], onTouch: [] }),
};

export function memoryReport(inspection: Inspection, client: ClientId): MemoryReport {
  const { start, budget } = inspection;
  const { visits } = inspection[client];
  const { below, afterRead, onTouch } = BELOW_START[client](inspection);
  return {
    client,
    folder: start.folder,
    atStart: visits.filter(isLoaded).map(reported),
    afterRead: afterRead.map(reported),
    onTouch: onTouch.map(({ visit, ...trigger }) => ({ ...reported(visit), ...trigger })),
    skipped: [...visits, ...below].filter(isSkipped).map(({ path, outcome }) => ({ path, reason: outcome })),
    nested: {
      directories: budget.directories.map(({ path, bytes }) => ({ path, bytes })),
      bytes: budget.bytes,
      fits: budget.fits,
      complete: !budget.work.reached,
      ...budget.limits,
    },
  };
}
