// The words for what sharing did, would do, or cannot do.
import { dirname, relative } from 'node:path';
import { distinctFindings, type Finding, finding } from '../../findings/finding.ts';
import { listed } from '../../findings/wording.ts';
import { groupBy } from '../../group-by.ts';
import { splitPlace } from './counterpart.ts';
import type { Outcome, Result } from './reconcile.ts';
import { folderOfPlace, type Shared } from './share.ts';

const RUN = 'Run `dotrig bootstrap`, and commit what it writes.';

function clientOf({ place }: Result): string {
  return /\/\.claude\/skills(?:\/[^/]+)?$/.test(place) ? 'Claude Code' : 'Codex';
}

function fileOf({ place }: Result): { path: string } {
  return { path: splitPlace(place).path };
}

/** As in "the agent a, and the skills b and c". */
function titlesOf(results: readonly Result[]): string {
  const counterparts = results.flatMap(({ counterpart }) => counterpart ?? []);
  const titles = [...groupBy(counterparts, ({ kind }) => kind)].map(([kind, alike]) => {
    const names = [...new Set(alike.flatMap((one) => one.names))];
    return `the ${kind}${names.length === 1 ? '' : 's'} ${names.length > 0 ? listed(names) : 'in this file'}`;
  });
  return titles.join(', and ');
}

function titleOf(result: Result): string {
  const { server } = splitPlace(result.place);
  return titlesOf([result]) || (server === undefined ? 'this' : `the MCP server ${server}`);
}

function inState({ results }: Shared, ...states: Outcome['state'][]): Result[] {
  return results.filter(({ outcome }) => states.includes(outcome.state));
}

/** One finding for all that one sentence fits. It stands at the original, or at their folder if there are several. */
function grouped(
  results: readonly Result[],
  keyOf: (result: Result) => string,
  make: (path: string, alike: [Result, ...Result[]]) => Finding,
): Finding[] {
  return [...groupBy(results, (one) => `${folderOfPlace(one.place)} ${keyOf(one)}`).values()].map((alike) => {
    const originals = new Set(alike.map(({ counterpart }) => counterpart?.original));
    const [only] = originals;
    return make((originals.size === 1 && only) || (folderOfPlace(alike[0].place) ?? alike[0].place), alike);
  });
}

/** Differences that no run of `bootstrap` removes. */
export function standingDrift({ results }: Shared): Finding[] {
  const findings = results.flatMap((result): Finding | [] => {
    const { outcome, counterpart } = result;
    if (outcome.state === 'refused') {
      const { message, next, place } = outcome.refusal;
      return finding(
        'bootstrap-sharing-failed',
        place ?? fileOf(result),
        `Nothing here can be kept in step for ${clientOf(result)}: ${message}.`,
        next,
      );
    }
    if (outcome.state !== 'edited') return [];
    const parts = outcome.parts.filter(Boolean);
    const edit = `Somebody has edited ${titleOf(result)}${parts.length > 0 ? ` (${listed(parts)})` : ''}`;
    const original = counterpart && relative(folderOfPlace(result.place) ?? '', counterpart.original);
    const message = original
      ? `${edit}, and it now differs from ${original}. The edit stays.`
      : `${edit}, so it stays although its original has gone.`;
    const redo = original
      ? 'Make the same edit in the original, or delete this and run `dotrig bootstrap`'
      : 'Delete it';
    return finding(
      'bootstrap-edited',
      fileOf(result),
      message,
      `${redo}. To keep it as it is, remove its line from [generated] in .dotrig.toml.`,
    );
  });
  return distinctFindings(findings);
}

/** Differences that `bootstrap` would remove. */
export function pendingDrift(shared: Shared): Finding[] {
  const drift = (path: string, message: string): Finding => finding('bootstrap-drift', { path }, message, RUN);
  return [
    ...inState(shared, 'missing').map((one) =>
      drift(one.counterpart?.original ?? one.place, `${clientOf(one)} does not get ${titleOf(one)}.`),
    ),
    ...inState(shared, 'outdated').map((one) =>
      drift(fileOf(one).path, `${clientOf(one)} gets ${titleOf(one)} in an outdated form.`),
    ),
    ...inState(shared, 'retired').map((one) =>
      drift(fileOf(one).path, `${clientOf(one)} still gets ${titleOf(one)}, which no longer matches an original.`),
    ),
  ];
}

/** For a project that has never shared anything, and may not want to. */
export function neverShared(shared: Shared): Finding[] {
  return grouped(inState(shared, 'missing'), clientOf, (path, alike) =>
    finding(
      'bootstrap-not-shared',
      { path },
      `${clientOf(alike[0])} does not get ${titlesOf(alike)}.`,
      'Run `dotrig bootstrap` to share them.',
    ),
  );
}

/** What is left as it is. */
export function leftOut(shared: Shared): Finding[] {
  const whyOf = ({ outcome }: Result): string => (outcome.state === 'not-shared' ? outcome.why : '');
  const notShared = grouped(inState(shared, 'not-shared'), whyOf, (path, alike) => {
    const message = `${clientOf(alike[0])} does not get ${titlesOf(alike)}: ${whyOf(alike[0])}.`;
    return finding(
      'bootstrap-not-shared',
      { path },
      message,
      'Change that and run again, or write a version for it by hand.',
    );
  });
  const own = grouped(inState(shared, 'own'), clientOf, (path, alike) => {
    const message = `${clientOf(alike[0])} has its own version of ${titlesOf(alike)}, which dotrig leaves alone and does not compare.`;
    return finding(
      'bootstrap-not-shared',
      { path },
      message,
      'To have one kept in step, delete that version and run again.',
    );
  });
  const absent = [...groupBy([...shared.absent], ([path, why]) => `${clientFolderOf(path)} ${why}`).values()].map(
    (alike) => {
      const [[first, why]] = alike;
      const folder = clientFolderOf(first);
      const message = `The other client does not get ${listed(alike.map(([path]) => relative(dirname(folder), path)))}: each ${why}.`;
      return finding(
        'bootstrap-not-shared',
        { path: folder },
        message,
        'Only what teammates have is shared. Commit it, if they should.',
      );
    },
  );
  return [...notShared, ...own, ...absent];
}

function clientFolderOf(path: string): string {
  return /^.*\/\.(?:claude|codex|agents)(?=\/)/s.exec(path)?.[0] ?? path;
}

/** What the counterparts that are being written lack, and what they wait for. */
export function conversionNotes(shared: Shared): Finding[] {
  const written = inState(shared, 'missing', 'outdated');
  const lost = written.flatMap(({ place, counterpart }) =>
    (counterpart?.losses ?? []).map((loss) => ({ ...loss, path: folderOfPlace(place) ?? place })),
  );
  const losses = [...groupBy(lost, ({ path, words }) => `${path} ${words}`).values()].map((alike) => {
    const message = `Codex ${alike[0].words} ${listed(alike.map(({ name }) => name))}.`;
    return finding(
      'install-conversion',
      { path: alike[0].path },
      message,
      'To keep one from Codex, add its path to skip under [bootstrap] in .dotrig.toml.',
    );
  });
  const needsTrust = written.filter(({ counterpart }) => counterpart?.content?.kind !== 'tree');
  const trust = needsTrust.slice(0, 1).map(({ place }) => {
    const message =
      'Codex takes agents and MCP servers from here once you trust the project, and then starts the servers without asking.';
    return finding(
      'bootstrap-limit',
      { path: `${folderOfPlace(place)}/.codex` },
      message,
      'Codex asks each teammate for that trust when it first starts here.',
    );
  });
  return [...losses, ...trust];
}
