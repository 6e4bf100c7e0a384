import { Refusal } from '../errors.ts';

export function run(): number {
  throw new Refusal('uninstall is not available yet', 'See dotrig --help.');
}
