// A server that says exactly what a test tells it to, and records each line that it gets.
//
//   node scripted-server.mjs SCRIPT.json RECEIVED.log
//
// The script maps a method to the lines that answer it, in which `$ID` is the request's id. It is
// read again for every request. As in many real servers, a CR ends a line too.
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [script, received] = process.argv.slice(2);

createInterface({ input: process.stdin }).on('line', (line) => {
  appendFileSync(received, `${line}\n`);
  const id = /"id":("[^"]*"|\d+)/.exec(line)?.[1];
  const method = /"method":"([^"]*)"/.exec(line)?.[1];
  for (const answer of JSON.parse(readFileSync(script, 'utf8'))[method] ?? []) {
    process.stdout.write(`${answer.replaceAll('$ID', id)}\n`);
  }
});
