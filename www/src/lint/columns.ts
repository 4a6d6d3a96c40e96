import { COMPONENT_MAXIMA, type ToolComponents, type ToolScore } from 'forecall/browser';

export const COMPONENTS = Object.keys(COMPONENT_MAXIMA) as (keyof ToolComponents)[];
export const COLUMNS = ['name', 'score', ...COMPONENTS, 'tokens', 'issues'] as const;
export type Column = (typeof COLUMNS)[number];

export interface Order {
  column: Column;
  direction: 'ascending' | 'descending';
}

/** A column is first sorted with what needs attention at the top, and then the other way. */
export function nextOrder(order: Order, column: Column): Order {
  const isDescending =
    column === order.column
      ? order.direction === 'ascending'
      : column === 'tokens' || column === 'issues';
  return { column, direction: isDescending ? 'descending' : 'ascending' };
}

export function sorted(tools: ToolScore[], { column, direction }: Order): ToolScore[] {
  const sign = direction === 'ascending' ? 1 : -1;
  if (column === 'name') return tools.toSorted((a, b) => sign * a.name.localeCompare(b.name));
  return tools.toSorted((a, b) => sign * (cellValue(a, column) - cellValue(b, column)));
}

function cellValue(tool: ToolScore, column: Exclude<Column, 'name'>): number {
  if (column === 'issues') return tool.issues.length;
  return column === 'score' || column === 'tokens' ? tool[column] : tool.components[column];
}

/** Whether the tool's name, or the code of one of its findings, holds the text. */
export function matches({ name, issues }: ToolScore, filter: string): boolean {
  const wanted = filter.trim().toLowerCase();
  return name.toLowerCase().includes(wanted) || issues.some(({ code }) => code.includes(wanted));
}
