// Seeded lists that resemble a generated API server's: distinct prose for each tool, and many shared parameters.

const VERBS = ['list', 'get', 'create', 'update', 'delete', 'search', 'export', 'archive'];
const NOUNS = `invoice parcel ticket booking lesson recipe playlist shipment contract vehicle sensor
  campaign warehouse patient budget article survey license route voucher meeting coupon`.split(
  /\s+/,
);
const TRAITS = 'draft overdue shared pinned recent public approved regional weekly'.split(' ');

export function generatedList(bytes: number): string {
  let seed = 1;
  const pick = <Item>(items: readonly Item[]): Item => {
    seed = (seed * 48_271) % 2_147_483_647;
    return items[seed % items.length] as Item;
  };
  const thing = () => `${pick(TRAITS)} ${pick(NOUNS)}`;
  const sentence = () =>
    pick([
      () => `Use it when the user asks about a ${thing()}, after ${pick(VERBS)}_${pick(NOUNS)}.`,
      () => `Returns the id, the owner and the ${thing()} of each ${pick(NOUNS)}, newest first.`,
      () => `At most ${pick([20, 50, 100])} per ${pick(NOUNS)}; a ${thing()} is never included.`,
      () => `The ${pick(NOUNS)} that the ${thing()} belongs to, e.g. "${pick(NOUNS)}-42".`,
    ])();
  const prose = (count: number) => Array.from({ length: count }, sentence).join(' ');
  const parameter = (): [string, object] => [
    `${pick(TRAITS)}_${pick(NOUNS)}`,
    { description: prose(1), ...pick([{ type: 'string' }, { type: 'integer', minimum: 1 }]) },
  ];
  const shared = Array.from({ length: 200 }, parameter);
  const object = (own: number) => ({
    type: 'object',
    properties: Object.fromEntries([
      ...Array.from({ length: own }, parameter),
      ...Array.from({ length: 4 * own }, () => pick(shared)),
    ]),
  });

  const tools: string[] = [];
  for (let size = 0; size < bytes; size += tools.at(-1)?.length ?? 0) {
    const [verb, noun, schema] = [pick(VERBS), pick(NOUNS), object(2)];
    const tool = {
      name: `${verb}_${noun}_${tools.length}`,
      description: `Will ${verb} the ${noun} of a ${thing()}. ${prose(3)}`,
      inputSchema: { ...schema, properties: { ...schema.properties, body: object(4) } },
    };
    tools.push(JSON.stringify(tool));
  }
  return `{"tools":[${tools.join(',')}]}`;
}
