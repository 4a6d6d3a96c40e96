// See https://opencode.ai/docs/config.
import { join } from 'node:path';
import { tableOf } from '../config/table.js';
import { projectOf, type Switches } from './switches.js';

/** opencode merges its files in order, so a later one can turn off an earlier one's server. */
export function opencodeSwitches(own: string[], inProject: string[]): Switches {
  return (entry, files) => {
    const project = projectOf(entry);
    const paths = [...own, ...(project ? inProject.map((path) => join(project, path)) : [])];
    const choices = paths
      .slice(Math.max(0, paths.indexOf(entry.path)))
      .map((path) => tableOf(tableOf(files.read(path).mcp)[entry.name]).enabled);
    return choices.findLast((choice) => choice !== undefined) === false ? 'disabled' : undefined;
  };
}
