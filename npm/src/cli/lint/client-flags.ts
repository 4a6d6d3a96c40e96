import { type Command, Option } from 'commander';
import { TARGETS } from '../../generated/core.js';

/** `--target` is the library's `targets`. The key `target` holds the server to connect to. */
class TargetsOption extends Option {
  override attributeName(): string {
    return 'targets';
  }
}

export function addClientFlags(command: Command): void {
  const names = TARGETS.map(({ name }) => name);
  const defaults = TARGETS.filter(({ isDefault }) => isDefault).map(({ name }) => name);
  const option = new TargetsOption(
    '--target <name>',
    `check against this client; repeatable; by default ${defaults.join(', ')}`,
  ).choices([...names, 'all']);
  // Commander checks each value against the choices, and then keeps only the last.
  const checked = option.parseArg;
  option.argParser((name, chosen: string[] = []) => [...chosen, checked?.(name, '') ?? name]);
  command
    .optionsGroup('Clients:')
    .addOption(option)
    .option('--server-name <name>', "the server's name in a client, which lengthens each tool's");
}
