import { posix } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { crc32 } from 'node:zlib';
import { Parser } from 'saxen';
import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl';
import { messageOf, UserError } from '../../../errors.ts';

const MOST_PARTS = 10_000;
/** No spreadsheet writes more. The parser holds an open element, and the whole of a tag or text. */
const XML_LIMITS = { depth: 64, tokenBytes: 2 ** 21 };

export function damaged(reason: string): UserError {
  return new UserError('unsupported_format', `the .xlsx workbook or zip archive is cut short or damaged: ${reason}`);
}

export function tooLarge(what: string, limit: number): UserError {
  return new UserError('too_large', `${what} larger than the limit of ${limit / 2 ** 20} MiB; save the sheet as CSV`);
}

/** Reads an attribute of the element that is being opened. Names come without their prefix. */
export type Attribute = (name: string) => string | undefined;

export interface XmlListener {
  open(name: string, attribute: Attribute): void;
  close?(name: string): void;
  text?(text: string): void;
}

export interface Relationship {
  readonly id: string | undefined;
  /** The last word of its type, such as `worksheet`. */
  readonly kind: string;
  readonly path: string;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The library would cut a reference to a character beyond 16 bits, such as a rare one in a Chinese name. */
function withWideCharacters(text: string): string {
  if (!text.includes('&#')) return text;
  return text.replace(/&#(x[\da-f]+|\d+);/gi, (reference, digits) => {
    const code = Number(`0${digits}`);
    return code > 0xffff ? String.fromCodePoint(code) : reference;
  });
}

/** Gives a function that takes the next bytes of a document, and nothing at its end. */
function xmlFeeder(listener: XmlListener): (bytes?: Buffer) => void {
  const parser = new Parser();
  const decoder = new StringDecoder('utf8');
  let depth = 0;
  let bytesSinceTag = 0;
  let isFirst = true;
  parser.on('openTag', (name, attributes, decode) => {
    if (++depth > XML_LIMITS.depth) throw damaged('its XML is nested too deeply');
    bytesSinceTag = 0;
    listener.open(localName(name), (wanted) => {
      const all = attributes();
      // Only a relationship's id has a prefix, which the writer chooses.
      const value = all[wanted === 'id' ? (Object.keys(all).find((key) => key.endsWith(':id')) ?? wanted) : wanted];
      return value && decode(value);
    });
  });
  parser.on('closeTag', (name) => {
    depth--;
    listener.close?.(localName(name));
  });
  parser.on('text', (text, decode) => listener.text?.(decode(withWideCharacters(text))));
  parser.on('cdata', (text) => listener.text?.(text));
  return (bytes) => {
    if (!bytes) return parser.end();
    bytesSinceTag += bytes.length;
    if (bytesSinceTag > XML_LIMITS.tokenBytes) throw damaged('its XML has an endless text');
    const text = decoder.write(bytes);
    parser.write(isFirst ? text.trimStart() : text);
    isFirst = false;
  };
}

/** The XML files in a workbook's zip archive. Each is unpacked and parsed as a stream. */
export class Parts {
  readonly #zip: ZipFile;
  readonly #entries: ReadonlyMap<string, Entry>;
  readonly #mostBytes: number;
  #bytesRead = 0;

  private constructor(zip: ZipFile, entries: ReadonlyMap<string, Entry>, mostBytes: number) {
    this.#zip = zip;
    this.#entries = entries;
    this.#mostBytes = mostBytes;
  }

  /** `mostBytes` bounds all that will be unpacked of it. */
  static async open(archive: Buffer, mostBytes: number): Promise<Parts> {
    try {
      const zip = await fromBufferPromise(archive, { lazyEntries: true });
      if (zip.entryCount > MOST_PARTS) throw new Error('it has too many files to be a workbook');
      const entries = new Map<string, Entry>();
      for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
      return new Parts(zip, entries, mostBytes);
    } catch (error) {
      throw damaged(messageOf(error));
    }
  }

  /** Unpacked. The library fails a part that turns out larger. */
  sizeOf(path: string): number | undefined {
    return this.#entries.get(path.toLowerCase())?.uncompressedSize;
  }

  /** Pauses after each piece of the part, so that the listener's findings can be taken. */
  async *steps(path: string, listener: XmlListener): AsyncGenerator<void> {
    const entry = this.#entries.get(path.toLowerCase());
    if (!entry) throw damaged('one of its parts is missing');
    if (this.#bytesRead + entry.uncompressedSize > this.#mostBytes)
      throw tooLarge('the unpacked workbook is', this.#mostBytes);
    const feed = xmlFeeder(listener);
    let checksum = 0;
    try {
      for await (const bytes of await this.#zip.openReadStreamPromise(entry)) {
        this.#bytesRead += bytes.length;
        checksum = crc32(bytes, checksum);
        feed(bytes);
        yield;
      }
      feed();
    } catch (error) {
      throw error instanceof UserError ? error : damaged(messageOf(error).split('\n', 1).join());
    }
    if (checksum !== entry.crc32) throw damaged('its checksum is wrong');
  }

  /** For a part of which the listener keeps something, so that its size has to be bounded. */
  async read(path: string, mostBytes: number, listener: XmlListener): Promise<void> {
    if ((this.sizeOf(path) ?? 0) > mostBytes) throw tooLarge("one of the workbook's parts is", mostBytes);
    for await (const _step of this.steps(path, listener));
  }

  /** The parts that one refers to. The archive's own path is empty. */
  async relationshipsOf(path: string, mostBytes: number): Promise<Relationship[]> {
    const folder = posix.dirname(path);
    const list = posix.join(folder, '_rels', `${posix.basename(path)}.rels`);
    const found: Relationship[] = [];
    if (this.sizeOf(list) === undefined) return found;
    await this.read(list, mostBytes, {
      open: (name, attribute) => {
        if (name !== 'Relationship') return;
        const target = posix.resolve('/', folder, attribute('Target') ?? '').slice(1);
        found.push({ id: attribute('Id'), kind: posix.basename(attribute('Type') ?? ''), path: target });
      },
    });
    return found;
  }
}
