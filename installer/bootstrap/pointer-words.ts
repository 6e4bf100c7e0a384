// Recognises a pointer: a sentence that only says where the instructions are. Every word of a pointer must be listed
// here, so that a real rule, or a sentence in another language, is never mistaken for one and removed.

import { names } from '../clients/shape.ts';
import { escapeRegExp } from '../formats/regexp.ts';

/** Placeholders for the names of the two files in a sentence. */
const [OTHER, OWN] = ['otherfile', 'ownfile'];

const POINTING = names(`
  read see refer refers consult follow check load look open use start go head defer defers point points redirect
  redirects live lives moved found kept maintained located centralized centralised documented defined consolidated
  reference treat uses follows find review obey source canonical authoritative in`);
const INSTRUCTIONS = names(`
  instruction instructions guidance guideline guidelines guide rules content context documentation details information
  conventions notes memory configuration everything anything`);
/** What a pointer promises that the other file covers. */
const TOPICS = names(`
  overview architecture structure layout commands build test tests testing style setup workflow workflows standards
  development contributing contribution commit messages security practices patterns stack`);
const FILLER = names(`
  ${OTHER} ${OWN} a an the this that it its they them all any every and or of for to into on at as by with from about
  when before is are be been has have can here there now first instead only also just please important note you your we
  our must should always doing else work working starting task tasks file files document root repo repository project
  codebase code coding claude codex ai agent agents assistant assistants tools specific shared single truth full
  complete detailed comprehensive primary main more other including operating exists covers contains holds provides
  describes applies apply intentionally minimal making changes change begin beginning session proceeding carefully fully
  entirely same linked directory folder top level need needs know how what which where will contributor contributors
  engineering general common both so compatibility cursor copilot gemini llm llms sole one place further additional
  relevant current latest up date s entry includes alongside next simply thoroughly`);
const EDITING = names('add put keep edit update duplicate make changes maintain');
const NEGATING = names('do not don t never');

function nameTest(name: string): RegExp {
  const path = `@?(?:\\./|/)?${escapeRegExp(name)}`;
  const link = `\\[[^\\]\\n]{0,80}\\]\\(${path}(?:#[\\w-]*)?\\)`;
  return new RegExp(`${link}|(?<![\\w/.-])\`?${path}\`?(?![\\w/])`, 'gi');
}

/** A backtick and a slash count as words, since a command or a path is more than a pointer. */
export function wordsOf(sentence: string, otherName: string): string[] {
  const plain = sentence
    .replace(nameTest(otherName), ` ${OTHER} `)
    .replace(/`?(?<![\w/])(?:CLAUDE|AGENTS)\.md`?|\bthis file\b/gi, ` ${OWN} `)
    .replace(/\(claude\.ai\/code\)|^\s*\d+[.)] /g, '');
  return plain.toLowerCase().match(/[\p{L}\p{N}]+|[`/]/gu) ?? [];
}

function isWithin(words: readonly string[], ...lists: string[][]): boolean {
  return words.every((word) => lists.some((list) => list.includes(word)));
}

function hasAny(words: readonly string[], list: readonly string[]): boolean {
  return words.some((word) => list.includes(word));
}

export function namesOther(words: readonly string[]): boolean {
  return words.includes(OTHER);
}

export function hasOnlyKnownWords(words: readonly string[]): boolean {
  return isWithin(words, POINTING, INSTRUCTIONS, TOPICS, FILLER);
}

/** As in "Read AGENTS.md first". */
export function isPointer(words: readonly string[]): boolean {
  return namesOther(words) && hasAny(words, POINTING) && hasOnlyKnownWords(words);
}

/** As in "It covers the commands" or "Do not add instructions here". */
export function isAboutTheFiles(words: readonly string[]): boolean {
  const [subject = OWN] = words;
  if (hasOnlyKnownWords(words)) return namesOther(words) || [OWN, 'it', 'that', 'this'].includes(subject);
  return (
    isWithin(words, EDITING, NEGATING, INSTRUCTIONS, FILLER, ['in']) &&
    hasAny(words, EDITING) &&
    hasAny(words, hasAny(words, NEGATING) ? [OWN, 'here'] : [OTHER, 'there'])
  );
}

/** Whether a title is only the name of a project or a file, and not a rule. */
export function isName(words: readonly string[]): boolean {
  return words.length <= 4 && !hasAny(words, [...NEGATING, 'always', 'must']);
}
