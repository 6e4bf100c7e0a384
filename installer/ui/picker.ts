// Import this dynamically: enquirer is slow to load, and only a terminal needs it.
import type { Context } from '../context.ts';
import { grouped, printable } from '../formats/printable.ts';
import { widthOf } from '../formats/width.ts';
import { clipped, clippedAtStart } from './clip.ts';
import {
  ask,
  type Choice,
  CLOSING_KEYS,
  LIST_KEYS,
  type Prompt,
  type PromptRow,
  rowOf,
  rowRenderer,
  scrolled,
  summary,
  titleLine,
} from './prompts.ts';
import { colors } from './text.ts';

interface List {
  rows: PromptRow[];
  /** The rows that only a search brings up, unless they are chosen. */
  searchOnly: ReadonlySet<PromptRow>;
  search: string;
  matches: PromptRow[];
  /** Positions in `matches`: the row in focus, and the first row on the screen. */
  cursor: number;
  top: number;
}

const KEYS = {
  ...LIST_KEYS,
  ctrl: { ...LIST_KEYS.ctrl, a: 'toggleAll' },
  keys: {
    ...CLOSING_KEYS,
    up: 'up',
    down: 'down',
    tab: 'down',
    pageup: 'pageUp',
    pagedown: 'pageDown',
    home: 'first',
    end: 'last',
    space: 'toggle',
    backspace: 'erase',
  },
};
const HELP = ['↑↓ move', 'space toggles', 'ctrl-a toggles all', 'enter confirms', 'esc cancels'];
/** The title, the search text and the count. */
const FIXED_LINES = 3;

function helpLines({ columns }: Context): string[] {
  const lines: string[] = [];
  for (const part of HELP) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(`${last} · ${part}`) < columns) lines[lines.length - 1] = `${last} · ${part}`;
    else lines.push(`  ${part}`);
  }
  return lines.map((line) => clipped(line, columns));
}

function searchLine(context: Context, search: string): string {
  const { cyan, dim } = colors(context);
  const lead = '  Search: ';
  const room = context.columns - lead.length;
  if (search === '') return lead + dim(clipped('type to filter', room));
  // A long text loses its start, so that what is being typed stays in view.
  return lead + cyan(clippedAtStart(search, room));
}

function listedRows({ rows, searchOnly }: Pick<List, 'rows' | 'searchOnly'>): PromptRow[] {
  return rows.filter((row) => row.enabled || !searchOnly.has(row));
}

function countLine(context: Context, list: List): string {
  const { search, matches } = list;
  const rows = listedRows(list);
  const chosen = `${grouped(rows.filter((row) => row.enabled).length)} of ${grouped(rows.length)} chosen`;
  return clipped(`  ${chosen}${search && ` · ${grouped(matches.length)} match`}`, context.columns);
}

function closingLine(context: Context, message: string, list: List, cancelled: boolean): string {
  const rows = listedRows(list);
  const { cyan, dim, green, red } = colors(context);
  if (cancelled) return `${titleLine(context, red('✗'), message, 'cancelled')} ${dim('cancelled')}`;
  const chosen = rows.filter((row) => row.enabled);
  const answer = summary(context, chosen, rows.length);
  return `${titleLine(context, green('✓'), message, answer)} ${cyan(answer)}`;
}

/** The rows that match: first by their whole name, then by its start, by any part of it, and by their hint. */
function searchIn(rows: readonly PromptRow[]): (search: string) => PromptRow[] {
  // Upper case, because the lower case of a Greek sigma depends on its place in the word.
  const texts = rows.map((row) => ({ row, name: `/${row.message.toUpperCase()}`, hint: row.hint.toUpperCase() }));
  return (search) => {
    const wanted = search.toUpperCase();
    const ranked = [
      ...texts.filter(({ name }) => name.endsWith(`/${wanted}`)),
      ...texts.filter(({ name }) => name.slice(name.lastIndexOf('/') + 1).startsWith(wanted)),
      ...texts.filter(({ name }) => name.includes(wanted, 1)),
      ...texts.filter(({ hint }) => hint.includes(wanted)),
    ];
    return [...new Set(ranked)].map(({ row }) => row);
  };
}

/** What each action in `KEYS` does to the list. enquirer sends every other key to `dispatch`. */
function actionsOn(list: List, height: number): Record<string, (input?: string) => void> {
  const matching = searchIn(list.rows);
  const moveTo = (position: number): void => {
    list.cursor = Math.max(Math.min(position, list.matches.length - 1), 0);
    list.top = scrolled(list.top, list.cursor, height);
  };
  const searchFor = (search: string): void => {
    list.search = search;
    list.matches = search === '' ? listedRows(list) : matching(search);
    moveTo(0);
  };
  const toggle = (rows: PromptRow[]): void => {
    const enabled = rows.some((row) => !row.enabled);
    for (const row of rows) row.enabled = enabled;
  };
  return {
    up: () => moveTo((list.cursor || list.matches.length) - 1),
    down: () => moveTo(list.cursor + 1 < list.matches.length ? list.cursor + 1 : 0),
    pageUp: () => moveTo(list.cursor - height),
    pageDown: () => moveTo(list.cursor + height),
    first: () => moveTo(0),
    last: () => moveTo(list.matches.length - 1),
    toggle: () => toggle(list.matches.slice(list.cursor, list.cursor + 1)),
    toggleAll: () => toggle(list.matches),
    erase: () => {
      if (list.search) searchFor(list.search.replace(/.$/u, ''));
    },
    dispatch: (input) => {
      if (input && printable(input) === input) searchFor(list.search + input);
    },
  };
}

/** A multi-select that scrolls, and that typing filters. Only typing brings up those in `bySearch`, which come last in the result. */
export async function pick<T extends string>(
  context: Context,
  message: string,
  choices: Choice<T>[],
  initial: readonly T[],
  bySearch: Choice<T>[] = [],
): Promise<T[]> {
  const { cyan, dim } = colors(context);
  const preset = new Set(initial);
  const rows = [...choices, ...bySearch].map((choice) => ({ ...rowOf(choice), enabled: preset.has(choice.value) }));
  const searchOnly = new Set(rows.slice(choices.length));
  const list: List = { rows, searchOnly, search: '', matches: listedRows({ rows, searchOnly }), cursor: 0, top: 0 };
  const renderRow = rowRenderer(context, rows, { multiple: true });
  const help = helpLines(context).map((line) => dim(line));
  const height = Math.max(context.rows - FIXED_LINES - help.length, 1);
  const nothing = clipped(rows.length > 0 ? '  Nothing matches the search.' : '  Nothing to choose.', context.columns);

  function frame(): string {
    const shown = list.matches.slice(list.top, list.top + height);
    const lines = [
      titleLine(context, cyan('?'), message),
      searchLine(context, list.search),
      ...(shown.length > 0 ? shown.map((row) => renderRow(row, row === list.matches[list.cursor])) : [nothing]),
      countLine(context, list),
      ...help,
    ];
    // A line that scrolls off the screen can no longer be erased.
    return lines.slice(0, context.rows).join('\n');
  }

  function render(this: Prompt): void {
    const text = this.state.submitted ? closingLine(context, message, list, this.state.cancelled) : frame();
    this.clear();
    this.write(text);
  }

  const handlers = Object.entries(actionsOn(list, height)).map(([name, action]) => [
    name,
    function (this: Prompt, input?: string): void {
      action(input);
      render.call(this);
    },
  ]);
  // enquirer's lists go over all pairs of rows as they filter, so its text prompt only reads the keys and draws.
  await ask(context, 'input', message, {
    ...Object.fromEntries(handlers),
    actions: KEYS,
    onRun: (prompt: Prompt) => prompt.cursorHide(),
    render,
  });
  return rows.filter((row) => row.enabled).map((row) => row.name);
}
