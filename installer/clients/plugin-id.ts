/** Both clients identify an installed plugin as `name@marketplace`. */
export function parsePluginId(id: string): { name: string; marketplace: string } {
  const [name = '', marketplace = ''] = id.split('@');
  return { name, marketplace };
}
