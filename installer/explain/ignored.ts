import type { Client, Ignored, Layer } from '../clients/model.ts';
import { keyName } from '../findings/wording.ts';
import { contractHome } from '../paths.ts';

/** Why a client passes over a file or something in it, as a clause. */
export function whyIgnored(home: string, { title }: Client, ignored: Ignored, layer?: Layer): string {
  switch (ignored.why) {
    case 'untrusted':
      return `${title} ignores it until you trust this folder`;
    case 'not-started-here':
      return `${title} reads this file only when it starts in that folder`;
    case 'not-selected':
      return 'it applies only with --profile';
    case 'bad-name':
      return `${title} does not accept this file's name`;
    case 'link':
      return `${title} skips this file because it is a link`;
    case 'switched-off':
      return `${keyName(ignored.key)} in ${contractHome(home, ignored.layer.path)} switches it off`;
    case 'denied-server':
      return `\`deniedMcpServers\` in ${contractHome(home, ignored.layer.path)} lists it`;
    case 'unlisted-server':
      return `no entry of \`allowedMcpServers\` in ${contractHome(home, ignored.layer.path)} matches it`;
    case 'syntax':
      return `${title} cannot parse this file`;
    case 'bad-value': {
      const fault = layer?.faults.find(({ loses }) => loses === 'file');
      return `${title} rejects this whole file${fault ? ` because of the value of ${keyName(fault.path)}` : ''}`;
    }
    default:
      return `${title} does not load this file`;
  }
}
