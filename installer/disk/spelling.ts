// A Mac's disk takes names that differ only in case or in Unicode form for one name, and keeps the spelling that it
// was given first. So do some disks under Linux, which is why the disk is asked and not the platform.
import { lstatSync, readdirSync } from 'node:fs';
import { attempt } from '../errors.ts';
import { ancestry, childPath, isInside, splitPath } from '../paths.ts';

const BEYOND_ASCII = /[^\0-\x7f]/;

/** The case-folded form, which is equal for all spellings of one name. */
export function folded(text: string): string {
  return BEYOND_ASCII.test(text) ? text.normalize('NFD').toLowerCase().toUpperCase().toLowerCase() : text.toLowerCase();
}

/** For an ASCII name. A name without letters comes back unchanged. */
function inOtherCase(name: string): string {
  const upper = name.toUpperCase();
  return upper === name ? name.toLowerCase() : upper;
}

function exists(path: string): boolean {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false })) !== undefined;
}

function nameSet(folder: string): Set<string> {
  return new Set(attempt(() => readdirSync(folder)));
}

/** Looks up a name of the nearest existing folder in the other case. The path need not exist, and nothing is written. */
export function ignoresCaseAt(path: string): boolean {
  for (const folder of ancestry(splitPath(path)[0])) {
    const names = nameSet(folder);
    const name = [...names].find((one) => !BEYOND_ASCII.test(one) && inOtherCase(one) !== one);
    if (name !== undefined) return !names.has(inOtherCase(name)) && exists(childPath(folder, inOtherCase(name)));
  }
  return false;
}

/** Whether the disk takes two absolute paths for one, links aside. It is asked only if they are nearly the same. */
export function isSamePath(a: string, b: string): boolean {
  return a === b || (folded(a) === folded(b) && ignoresCaseAt(a));
}

/** `isInside`, in any spelling that the disk accepts. */
export function isInsideAnySpelling(folder: string, path: string): boolean {
  return isInside(folder, path) || (isInside(folded(folder), folded(path)) && ignoresCaseAt(path));
}

/** Takes the path of something that exists, and returns its last name as the disk has it. */
export type StoredName = (path: string) => string;

/** Caches by folder. A case-sensitive folder costs one lookup, and any other one listing. */
export function storedNames(): StoredName {
  const tellsCaseApart = new Set<string>();
  const listings = new Map<string, Map<string, string>>();

  function isCertain(folder: string, name: string): boolean {
    if (listings.has(folder) || BEYOND_ASCII.test(name)) return false;
    if (tellsCaseApart.has(folder) || inOtherCase(name) === name) return true;
    if (!exists(childPath(folder, inOtherCase(name)))) tellsCaseApart.add(folder);
    return tellsCaseApart.has(folder);
  }

  /** Maps each name to itself, and each folded name that is not a name of its own to the stored one. */
  function listingOf(folder: string): Map<string, string> {
    const names = [...nameSet(folder)];
    return new Map([folded, String].flatMap((keyOf) => names.map((name) => [keyOf(name), name] as const)));
  }

  return (path) => {
    const [folder, name] = splitPath(path);
    if (isCertain(folder, name)) return name;
    const listing = listings.get(folder) ?? listingOf(folder);
    listings.set(folder, listing);
    return listing.get(name) ?? listing.get(folded(name)) ?? name;
  };
}
