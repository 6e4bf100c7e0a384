/** What Finder, Explorer, WSL and Python leave in folders unasked, and make again when it is gone. */
const LITTER =
  /(^|\/)(\.DS_Store|\._[^/]+|\.AppleDouble|(eh)?thumbs\.db|desktop\.ini|[^/]+:Zone\.Identifier|__pycache__)(\/|$)/i;

/** Whether a name or a path is litter, or lies in it. Litter is nobody's work: no edit, and no reason to keep a folder. */
export function isLitter(path: string): boolean {
  return LITTER.test(path);
}
