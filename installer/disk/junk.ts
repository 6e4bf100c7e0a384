/** What Finder, Explorer, WSL and Python leave in folders unasked, and make again when it is gone. */
const JUNK =
  /(^|\/)(\.DS_Store|\._[^/]+|\.AppleDouble|(Thumbs|ehthumbs)\.db|[Dd]esktop\.ini|__pycache__)(\/|$)|:Zone\.Identifier$/;

/** Whether a name or a path is junk, or lies in it. Junk does not count as an edit, or as a reason to keep a folder. */
export function isJunk(path: string): boolean {
  return JUNK.test(path);
}
