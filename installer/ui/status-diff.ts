import { checkoutEdits, type Difference } from '../adopt/differences.ts';
import { CLIENTS } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import { printable } from '../formats/printable.ts';
import { groupBy } from '../group-by.ts';
import { isSourceName } from '../kit/sources/address.ts';
import { hiderFor, renderDiff } from './diff.ts';
import { STATE_WORDS } from './status.ts';
import { colors, paragraph, shownPath } from './text.ts';

function renderSetting(context: Context, { lines = {} }: Difference): string[] {
  const { red, green } = colors(context);
  const [kit, machine] = [lines.kit, lines.machine];
  return [
    ...(kit === undefined
      ? []
      : [red(paragraph(context, machine === undefined ? `${kit} (not on this machine)` : kit, '    - '))]),
    ...(machine === undefined
      ? []
      : [green(paragraph(context, kit === undefined ? `${machine} (not in the kit)` : machine, '    + '))]),
  ];
}

function renderPlace(context: Context, differences: readonly [Difference, ...Difference[]]): string[] {
  const [{ path, item, state, source = '', lines, texts }] = differences;
  if (lines) return [`  ${shownPath(context, path)}`, ...differences.flatMap((one) => renderSetting(context, one))];
  const words = state === 'added' ? `${item}, not in the kit` : state === 'installed' ? '' : STATE_WORDS[state];
  const edits = state === 'edited' && !texts && isSourceName(source) ? checkoutEdits(context, path) : undefined;
  const note = "This edit is in the source's checkout. `dotrig adopt` does not save it, but says how you can.";
  const sides = edits ?? texts?.();
  const diff =
    sides && sides.kit !== sides.machine
      ? [renderDiff(context, sides.kit, sides.machine, hiderFor(path, Object.values(sides)))]
      : [];
  return [
    `  ${shownPath(context, path)}  ${colors(context).dim(printable(words))}`,
    ...diff,
    ...(edits ? [paragraph(context, note, '    ')] : []),
  ];
}

export function renderDifferences(context: Context, differences: readonly Difference[]): string {
  return [...groupBy(differences, ({ client }) => client)]
    .map(([client, own]) => {
      const heading = `${colors(context).bold(`Differences in ${CLIENTS[client].title}`)}  (- the kit, + this machine)`;
      const places = groupBy(own, ({ path, lines }) => `${path} ${!lines}`);
      return [heading, ...[...places.values()].flatMap((some) => renderPlace(context, some))].join('\n');
    })
    .join('\n\n');
}
