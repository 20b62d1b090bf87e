import { quote, UserError } from '../variant/errors.ts';

const LARGEST_INTEGER = 2 ** 31 - 1;

/** A request's query string. Whatever a route does not know, or cannot read, is refused by name. */
export class Parameters {
  readonly #search: URLSearchParams;

  constructor(search: string, known: readonly string[]) {
    this.#search = new URLSearchParams(search);
    for (const name of this.#search.keys()) {
      if (known.includes(name)) continue;
      const takes = known.length > 0 ? known.join(', ') : 'none';
      throw new UserError('invalid_parameter', `unknown parameter ${quote(name)}; this route takes ${takes}`);
    }
  }

  text(name: string): string | undefined {
    const [value, ...repeats] = this.#search.getAll(name);
    if (repeats.length > 0) throw new UserError('invalid_parameter', `${name} is given more than once`);
    return value;
  }

  integer(name: string): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text) && Number(text) <= LARGEST_INTEGER) return Number(text);
    throw new UserError(
      'invalid_parameter',
      `${name} must be a whole number from 1 to ${LARGEST_INTEGER}, not ${quote(text)}`,
    );
  }

  boolean(name: string): boolean | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : parseBoolean(name, text);
  }
}

export function parseBoolean(name: string, text: string): boolean {
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  throw new UserError('invalid_parameter', `${name} must be true or false, not ${quote(text)}`);
}
