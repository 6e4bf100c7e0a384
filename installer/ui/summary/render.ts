// The summary of a plan, cut so that it and the question below it fit one screen.

import type { Context } from '../../context.ts';
import type { Plan } from '../../engine/plan.ts';
import { grouped, printable } from '../../formats/printable.ts';
import { widthOf } from '../../formats/width.ts';
import { sumOf } from '../../sum-of.ts';
import { clipped, clippedAtStart } from '../clip.ts';
import { rowsOf } from '../plan-rows.ts';
import { colors } from '../text.ts';
import { countsOf, type Topic, topicsOf } from './topics.ts';

/** A blank line, the question, its four answers and its keys. */
const QUESTION_LINES = 7;
const TALLEST = 24;
const WIDEST = 100;
const HEADING_WIDTH = 13;
const MOST_MINOR_LINES = 2;
/** Less of a name than this would tell nothing. */
const SHORTEST_NAME = 12;
const COLOR_CODE = /\u001b\[\d+m/g;

function roomIn({ rows }: Context): number {
  return Math.min(rows, TALLEST) - QUESTION_LINES;
}

/** Whether a whole plan fits below its headline. */
export function fitsWhole(context: Context, whole: string): boolean {
  const lines = whole.replace(COLOR_CODE, '').split('\n');
  if (lines.length >= roomIn(context)) return false;
  return sumOf(lines, (line) => Math.max(Math.ceil(widthOf(line) / context.columns), 1)) < roomIn(context);
}

export function headlineOf(context: Context, plan: Plan): string {
  return colors(context).bold(`Plan: ${countsOf(rowsOf(plan)) || 'no file changes'}`);
}

const more = (count: number): string => (count > 0 ? ` and ${grouped(count)} more` : '');

/** The lead, then as many names as fit in the lines, then the number of the others. */
function flowed({ lead, names }: Topic, height: number, width: number): string[] {
  const lines = [lead];
  for (const [index, whole] of names.entries()) {
    const [name, last] = [printable(whole), lines.pop() ?? ''];
    const start = `${last}${index === 0 ? ':' : ','}`;
    const [isLastLine, rest] = [lines.length + 1 >= height, more(names.length - index - 1)];
    const room = width - widthOf(start) - 1 - (isLastLine ? rest : ',').length;
    const nextRoom = width - '  ,'.length - rest.length;
    // The first name is cut rather than left out, or moved to a line that is too short for it too.
    const isCut = index === 0 && room >= SHORTEST_NAME && (isLastLine || widthOf(name) >= nextRoom);
    if (widthOf(name) < room || isCut) lines.push(`${start} ${clipped(name, room)}`);
    else if (!isLastLine) lines.push(start, `  ${clipped(name, nextRoom)}`);
    else return [...lines, last + (index === 0 ? '' : more(names.length - index))];
  }
  return lines;
}

/** A path that is too long gives way to its file name, which reads better than a path without its start. */
function shortPath(path: string, columns: number): string {
  if (widthOf(path) < columns) return path;
  // Every skill's file has the same name.
  return clippedAtStart(/(?:[^/]+\/(?=SKILL\.md))?[^/]+\/?$/.exec(path)?.[0] ?? path, columns);
}

/** The lead, then a line for each name and its remark. Lines that are left over go to the remarks that would be cut. */
function listed({ lead, names, remarks = [] }: Topic, height: number, width: number): string[] {
  const shown = names.slice(0, height - 1);
  let spare = height - 1 - shown.length;
  const lines = shown.flatMap((whole, index) => {
    const [name, remark] = [printable(whole), printable(remarks[index] ?? '')];
    if (widthOf(`  ${name}  ${remark}`) < width) return `  ${name}  ${remark}`;
    if (spare-- > 0) return [`  ${clippedAtStart(name, width - 2)}`, `    ${remark}`];
    return `  ${shortPath(name, Math.floor(width / 2))}  ${remark}`;
  });
  return [shown.length < names.length ? `${lead}, among them:` : `${lead}:`, ...lines];
}

function linesOf(topic: Topic, height: number, width: number): string[] {
  const isListed = topic.remarks !== undefined && topic.names.length > 0 && height > 1;
  return (isListed ? listed : flowed)(topic, height, width).map((line) => clipped(line, width));
}

/** Each topic has one line, and the spare ones go round to those that have more to say. */
function fitted(all: readonly Topic[], room: number, width: number): Map<Topic, string[]> {
  const minor = all.filter(({ isMinor }) => isMinor);
  const dropped = minor.toReversed().slice(0, Math.max(all.length - room, 0));
  const topics = all.filter((topic) => !dropped.includes(topic));
  const lines = new Map(topics.map((topic) => [topic, linesOf(topic, 1, width)]));
  let spare = room - topics.length;
  const grow = (some: readonly Topic[], tallest: number): void => {
    for (let height = 2; height <= tallest; height++) {
      for (const topic of some.filter((one) => lines.get(one)?.length === height - 1)) {
        const taller = spare > 0 ? linesOf(topic, height, width) : [];
        if (taller.length < height) continue;
        lines.set(topic, taller);
        spare--;
      }
    }
  };
  grow(
    topics.filter(({ isMinor }) => !isMinor),
    room,
  );
  grow(minor, MOST_MINOR_LINES);
  return lines;
}

/** With `asks`, the rest of the plan is one answer away. Otherwise it follows. */
export function renderSummary(context: Context, plan: Plan, { asks }: { asks: boolean }): string {
  const { bold, dim, yellow } = colors(context);
  const width = Math.min(context.columns, WIDEST) - HEADING_WIDTH;
  const topics = [...fitted(topicsOf(context, plan), roomIn(context) - 2, width)];
  const body = topics.flatMap(([{ heading }, lines], position) => {
    const title = topics[position - 1]?.[0].heading === heading ? '' : clipped(printable(heading), HEADING_WIDTH);
    const paint = heading === 'Granted' ? yellow : String;
    return lines.map((line, index) => bold(paint((index === 0 ? title : '').padEnd(HEADING_WIDTH))) + line);
  });
  const rest = asks ? 'This is a summary. "Show the whole plan" has the rest.' : 'The whole plan follows.';
  return [headlineOf(context, plan), ...body, dim(clipped(rest, context.columns))].join('\n');
}
