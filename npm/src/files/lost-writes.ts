// A command finishes its job without a pending list, `machine.json` or a record of its log, and
// says so. This lets it end with an error all the same.
let isAnyLost = false;

export function noteLostWrite(): void {
  isAnyLost = true;
}

export function hasLostWrite(): boolean {
  return isAnyLost;
}
