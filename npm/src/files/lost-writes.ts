// When a pending list, `machine.json` or a log line cannot be written, the command says so and
// goes on. This flag makes it exit with an error at the end.
let isAnyLost = false;

export function noteLostWrite(): void {
  isAnyLost = true;
}

export function hasLostWrite(): boolean {
  return isAnyLost;
}
