// The text of `dotrig memory`.
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Listing } from '../clients/listing.ts';
import type { Context } from '../context.ts';
import type { Finding } from '../findings/finding.ts';
import { grouped, plural } from '../formats/printable.ts';
import { groupBy } from '../group-by.ts';
import type { Inspection } from '../memory/inspect.ts';
import type { InstalledAt } from '../memory/listings/owners.ts';
import { estimateTokens, sentBytes } from '../memory/report.ts';
import { isLoaded } from '../memory/visit.ts';
import { sumOf } from '../sum-of.ts';
import { renderBudgetAdvice, renderBudgetBars } from './budget.ts';
import { clipped } from './clip.ts';
import { renderFinding, worstFirst } from './findings.ts';
import { renderSkillsAndAgents } from './memory-listings.ts';
import { laterRows, neverRows, type Row, rowOf, shownFrom, startRows } from './memory-rows.ts';
import { colors, shownPath } from './text.ts';

interface ReportSection {
  title: string;
  headings: string[];
  rows: Row[];
  /** Rows past this are summed up in one line. */
  most: number;
  footer?: string[];
}

const LABEL_WIDTH = 9;
const NUMBER_WIDTH = 8;
const NOTE_WIDTH = 13;
const NOTES_WIDTH = 20;
const FINDINGS_OF_A_KIND = 3;

function renderSection(context: Context, nameWidth: number, section: ReportSection): string {
  const { title, headings, rows, most, footer = [] } = section;
  const color = colors(context);
  const indent = 2 + LABEL_WIDTH;
  const cells = (numbers: string[], notes: string[]): string => {
    const noteText = notes.reduce((text, note) => text + note.padEnd(NOTE_WIDTH), '').trimEnd();
    const room = context.columns - indent - nameWidth - 2 * NUMBER_WIDTH - 2;
    const figures = numbers.map((number) => ` ${number}`.padStart(NUMBER_WIDTH)).join('');
    return `${figures}  ${clipped(noteText, Math.max(room, NOTES_WIDTH) + 1)}`.trimEnd();
  };
  const line = ({ label, name, bytes, notes }: Row): string => {
    // A path is never cut: a long one has its figures on the next line.
    const fits = !context.interactive || indent + name.length <= context.columns;
    const folded = fits ? name : name.replace(' → ', `\n${' '.repeat(indent)}→ `);
    const named = name.length > nameWidth ? `${folded}\n${' '.repeat(indent + nameWidth)}` : name.padEnd(nameWidth);
    return `  ${color.dim(label.padEnd(LABEL_WIDTH))}${named}${cells([bytes, estimateTokens(bytes)].map(grouped), notes)}`;
  };
  if (rows.length === 0) return `${color.bold(title)}\n  nothing`;
  const rest = rows.slice(most);
  const restBytes = sumOf(rest, ({ bytes }) => bytes);
  const more = { label: '', name: `… ${grouped(rest.length)} more, in --json`, bytes: restBytes, notes: [] };
  return [
    color.bold(title.padEnd(indent + nameWidth)) + color.dim(cells(['bytes', '~tokens'], headings)),
    ...[...rows.slice(0, most), ...(rest.length > 0 ? [more] : [])].map(line),
    ...footer,
  ].join('\n');
}

function total(inspection: Inspection, client: ClientId): string {
  const loaded = inspection[client].visits.filter(isLoaded);
  const bytes = sumOf(loaded, sentBytes);
  const amount = `${plural(loaded.length, 'file')}, ${plural(bytes, 'byte')}, about ${plural(estimateTokens(bytes), 'token')}`;
  return `  ${CLIENTS[client].title} starts with ${amount}.`;
}

function sections(inspection: Inspection, clients: readonly ClientId[], read: string | undefined): ReportSection[] {
  const { start, afterRead } = inspection;
  const hasClaude = clients.includes('claude');
  const atStart: ReportSection = {
    title: 'At start',
    headings: clients.map((client) => CLIENTS[client].title),
    rows: startRows(inspection, clients),
    most: 40,
    footer: clients.map((client) => total(inspection, client)),
  };
  const later: ReportSection = {
    title: read === undefined ? 'Later, in Claude Code' : `Added by reading ${shownFrom(start, read)}`,
    headings: read === undefined ? ['on touching'] : [],
    rows: read === undefined ? laterRows(inspection) : afterRead.map((visit) => rowOf(start, visit)),
    most: read === undefined ? 12 : 40,
  };
  if (!hasClaude) later.rows = [];
  const never = { title: 'Never loads', headings: ['why'], rows: neverRows(inspection, clients), most: 6 };
  const hasLater = read !== undefined || later.rows.length > 0;
  return [atStart, hasLater ? later : [], never.rows.length > 0 ? never : []].flat();
}

/** The same fault in ninety folders is shown a few times, and counted. */
function renderSomeFindings(context: Context, findings: readonly Finding[]): string[] {
  return [...groupBy(worstFirst(findings), ({ code }) => code)].flatMap(([code, kind]) => {
    const shown = kind.slice(0, FINDINGS_OF_A_KIND).map((found) => renderFinding(context, found));
    const more = `… ${grouped(kind.length - shown.length)} more [${code}], in --json`;
    return kind.length > shown.length ? [...shown, colors(context).dim(more)] : shown;
  });
}

interface MemoryView {
  clients: readonly ClientId[];
  read: string | undefined;
  findings: readonly Finding[];
  listings: readonly Listing[];
  installedAt: InstalledAt;
}

export function renderMemory(inspection: Inspection, view: MemoryView): string {
  const { clients, read, findings, listings, installedAt } = view;
  const { start, budget } = inspection;
  const { context } = start;
  const all = sections(inspection, clients, read);
  const longest = Math.max(24, ...all.flatMap(({ rows, most }) => rows.slice(0, most).map(({ name }) => name.length)));
  const room = Math.max(24, context.columns - 2 - LABEL_WIDTH - 2 * NUMBER_WIDTH - 2 - NOTES_WIDTH);
  // The bars already show that the budget is exceeded.
  const others = findings.filter(({ code }) => code !== 'memory-over-budget');
  return [
    `Instructions for a session started in ${shownPath(context, start.folder)}`,
    ...all.map((section) => renderSection(context, Math.min(longest, room), section)),
    [renderBudgetBars(context, budget), ...renderBudgetAdvice(start, budget)].join('\n'),
    ...listings.map((listing) => renderSkillsAndAgents(context, listing, installedAt)),
    ...(others.length > 0 ? [renderSomeFindings(context, others).join('\n')] : []),
  ].join('\n\n');
}
