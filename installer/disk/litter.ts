/** What Finder, Explorer, WSL and Python leave in folders unasked, and make again when it is gone. */
const LITTER =
  /(^|\/)(\.DS_Store|\._[^/]+|\.AppleDouble|(Thumbs|ehthumbs)\.db|[Dd]esktop\.ini|__pycache__)(\/|$)|:Zone\.Identifier$/;

/** Whether a name or a path is litter, or lies in it. Litter is nobody's work: no edit, and no reason to keep a folder. */
export function isLitter(path: string): boolean {
  return LITTER.test(path);
}
