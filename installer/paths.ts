/** Whether `path` is `folder` or lies below it. Both must be absolute and normalised. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** `path` and every folder above it, innermost first. */
export function ancestry(path: string): string[] {
  const chain = [path];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) chain.push(path.slice(0, end));
  return path === '/' ? chain : [...chain, '/'];
}

/** Writes a path under home with `~`. */
export function contractHome(home: string, path: string): string {
  return home !== '/' && isInside(home, path) ? `~${path.slice(home.length)}` : path;
}

export function expandHome(home: string, path: string): string {
  return path === '~' || path.startsWith('~/') ? home + path.slice(1) : path;
}

/** `join` for parts that are already normalised, of which either may be empty. It is many times faster. */
export function childPath(folder: string, name: string): string {
  return folder === '' || name === '' || folder === '/' ? folder + name : `${folder}/${name}`;
}

/** `dirname` and `basename` at once, for a path that is absolute and normalised. It too is many times faster. */
export function splitPath(path: string): [folder: string, name: string] {
  const slash = path.lastIndexOf('/');
  return [path.slice(0, slash) || '/', path.slice(slash + 1)];
}

/** A test for whether a path lies below any of the folders, or is one of them. */
export function within(folders: Iterable<string>): (path: string) => boolean {
  const set = new Set(folders);
  return (path) => ancestry(path).some((folder) => set.has(folder));
}
