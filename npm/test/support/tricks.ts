// Names that would become commands or markup if a report printed them as they are.
const TRICKS = [
  'a\n::warning::b\r%0A,line=1',
  '<img src=x> <!-- &amp;',
  '`[click](https://example.com)` ![x](y)',
  'a`@octocat #1 www.example.com a@example.com',
  '**a** _b_ ~~c~~ | d \\| ``e`` \\',
  '\u202e\u001b[2J',
];
export const TRICKY_LIST = TRICKS.map((name) => ({
  name,
  description: 'The same.',
  inputSchema: { type: 'object', properties: { [name]: { type: 'boolean' } } },
}));

/** One whole workflow command, with no control or invisible character. */
export const ANNOTATION =
  /^::(error|warning|notice) (file=[^:,]+,line=\d+,(col=\d+,)?)?title=[^:,]+::\P{C}+$/u;

const OUR_TAGS = /^(blockquote|code|h2|h3|li|p|pre|strong|sub|table|tbody|td|th|thead|tr|ul)$/;

export const tagsIn = (html) => [...new Set(html.match(/(?<=<)[\w!]+/g))].sort();

/** The tags that our reports never write, and the tricks that GitHub would link, outside code. */
export function strayMarkup(html) {
  const linked = html.replace(/<code.*?<\/code>/gs, '').match(/@|#1|example\.com/g) ?? [];
  return [...tagsIn(html).filter((tag) => !OUR_TAGS.test(tag)), ...linked];
}
