/** Prints a figure beside its budget, and makes the process exit 1 if it is over. */
export function checkBudget(name: string, figure: number, budget: number): void {
  const passed = figure <= budget;
  console.log(`${name}: ${figure.toFixed(1)} (at most ${budget})${passed ? '' : '  FAILED'}`);
  if (!passed) process.exitCode = 1;
}
