import type { Context } from '../context.ts';
import type { Finding } from '../findings/finding.ts';
import { plural, printable } from '../formats/printable.ts';
import { shortCommit } from '../kit/sources/address.ts';
import { clipped } from './clip.ts';
import { renderFindings } from './findings.ts';
import { colors } from './text.ts';

export interface Listed {
  item: string;
  description: string;
}

/** The document of `add --list --json`. */
interface Listing {
  source: string;
  commit?: string;
  items: Listed[];
  /** What is taken only if --only names it. */
  byName: Listed[];
  findings: Finding[];
}

const WIDEST_NAME = 40;

function renderRows(context: Context, title: string, rows: readonly Listed[]): string {
  const width = Math.min(WIDEST_NAME, Math.max(...rows.map(({ item }) => item.length)));
  const lines = rows.map(({ item, description }) => {
    const lead = `  ${printable(item).padEnd(width)}  `;
    const text = printable(description);
    return (
      lead + colors(context).dim(context.interactive ? clipped(text, context.columns - lead.length) : text)
    ).trimEnd();
  });
  return [colors(context).bold(title), ...lines].join('\n');
}

export function renderListing(context: Context, { source, commit, items, byName, findings }: Listing): string {
  const title = `${source}${commit === undefined ? '' : ` at ${shortCommit(commit)}`} offers ${plural(items.length, 'item')}`;
  const extras =
    byName.length > 0 ? renderRows(context, 'Single items, installed only if --only names them', byName) : '';
  const next = 'To install some of them, run this command with `--only ITEM` instead of --list.';
  return [renderRows(context, title, items), extras, renderFindings(context, findings), next]
    .filter(Boolean)
    .join('\n\n');
}
