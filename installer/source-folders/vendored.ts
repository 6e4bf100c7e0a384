const VENDORED = new Set([
  'node_modules',
  'bower_components',
  'vendor',
  'vendored',
  '_vendor',
  'third_party',
  'third-party',
  'thirdparty',
  '3rdparty',
  'site-packages',
  'Pods',
]);

/** Whether a folder of this name holds other people's code, even when it is committed. */
export function isVendored(name: string): boolean {
  return VENDORED.has(name);
}
