import type { Context } from '../context.ts';
import { runSwitch, type SwitchOptions } from './switch.ts';

export function run(context: Context, options: SwitchOptions, names: string[]): Promise<number> {
  return runSwitch(context, options, names, false);
}
