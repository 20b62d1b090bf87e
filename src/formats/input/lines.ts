import { isUtf8 } from 'node:buffer';
import { formatCount, UserError } from '../../errors.ts';
import { toUtf8 } from './decode.ts';
import { type Bytes, peek, peekBytes } from './peek.ts';

export interface LineGroup {
  /** The 1-based number of the first line. */
  readonly first: number;
  readonly lines: string[];
}

const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];
const ZIP_SIGNATURE = Buffer.from('PK\x03\x04');
const BYTE_ORDER_MARK = '\ufeff';

/** Whole lines in UTF-8, each ended by a line feed. They become strings only for a reader that asks for `lines`. */
export class LineChunk implements LineGroup {
  readonly first: number;
  readonly bytes: Buffer;
  #lines: string[] | undefined;
  #ends: number[] | undefined;

  constructor(first: number, bytes: Buffer) {
    this.first = first;
    // A byte-order mark also turns up mid-file, where files were joined.
    const isClean = !bytes.includes(CARRIAGE_RETURN) && !bytes.includes(BYTE_ORDER_MARK) && isUtf8(bytes);
    this.bytes = isClean
      ? bytes
      : Buffer.from(bytes.toString().replaceAll(BYTE_ORDER_MARK, '').replace(/\r\n?/g, '\n'));
  }

  get lines(): string[] {
    this.#lines ??= this.bytes.toString('utf8', 0, this.bytes.length - 1).split('\n');
    return this.#lines;
  }

  /** Where each line's line feed is. */
  get ends(): readonly number[] {
    if (this.#ends) return this.#ends;
    const { bytes } = this;
    this.#ends = [];
    for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) this.#ends.push(at);
    return this.#ends;
  }

  get count(): number {
    return (this.#lines ?? this.ends).length;
  }
}

export interface TextFile {
  /** The first lines, for telling the format. */
  readonly head: readonly string[];
  /** Every line, the head included. */
  readonly groups: AsyncIterableIterator<LineChunk>;
  /** Asked once the lines have been read. */
  readonly endsMidLine: () => boolean;
}

/** Room for a cohort VCF of a few hundred thousand samples. */
const DEFAULT_LONGEST_LINE = 64 * 2 ** 20;
const HEAD_LINES = 300;
const HEAD_CHARACTERS = 4 * 2 ** 20;

/** What is made of more lines at once outlives the young generation of the heap. */
const BYTES_PER_CHUNK = 64 * 1024;

async function* inPieces(source: Bytes): Bytes {
  for await (const bytes of source)
    for (let at = 0; at < bytes.length; at += BYTES_PER_CHUNK) yield bytes.subarray(at, at + BYTES_PER_CHUNK);
}

/** Two parts that lie side by side in memory are not copied. */
function joined(parts: readonly Buffer[]): Buffer {
  const [a, b] = parts as [Buffer, Buffer];
  const areAdjacent = parts.length === 2 && a.buffer === b.buffer && a.byteOffset + a.length === b.byteOffset;
  return areAdjacent ? Buffer.from(a.buffer, a.byteOffset, a.length + b.length) : Buffer.concat(parts);
}

/** Reads unpacked bytes as lines, whatever their line ends. A workbook's lines are its rows, as TSV. */
export async function openText(
  source: Bytes,
  longestLine = DEFAULT_LONGEST_LINE,
  largestWorkbook = Number.POSITIVE_INFINITY,
): Promise<TextFile> {
  const { head: start, all: given } = await peekBytes(source, ZIP_SIGNATURE.length);
  const text = start.equals(ZIP_SIGNATURE)
    ? (await import('./workbook/workbook-text.ts')).workbookText(given, longestLine, largestWorkbook)
    : toUtf8(given);
  let unfinished: Buffer[] = [];
  async function* groups(): AsyncGenerator<LineChunk> {
    let first = 1;
    let unfinishedBytes = 0;
    let endedInCr = false;
    for await (const whole of inPieces(text)) {
      const bytes: Buffer = endedInCr && whole[0] === LINE_FEED ? whole.subarray(1) : whole;
      endedInCr = bytes.at(-1) === CARRIAGE_RETURN;
      const afterLf = bytes.lastIndexOf(LINE_FEED) + 1;
      const end = afterLf + bytes.subarray(afterLf).lastIndexOf(CARRIAGE_RETURN) + 1;
      if (end > 0) {
        const chunk = new LineChunk(first, joined([...unfinished, bytes.subarray(0, end)]));
        unfinished = [];
        unfinishedBytes = 0;
        yield chunk;
        first += chunk.count;
      }
      unfinished.push(bytes.subarray(end));
      unfinishedBytes += bytes.length - end;
      if (unfinishedBytes > longestLine)
        throw new UserError('too_large', `line ${first} is longer than the limit of ${formatCount(longestLine)} bytes`);
    }
    if (unfinishedBytes > 0) yield new LineChunk(first, Buffer.concat([...unfinished, Buffer.of(LINE_FEED)]));
  }
  const share = ({ lines }: LineGroup): number =>
    lines.length / HEAD_LINES + lines.reduce((sum, line) => sum + line.length, 0) / HEAD_CHARACTERS;
  const { head, all } = await peek(groups(), 1, share);
  return {
    head: head.flatMap(({ lines }) => lines).slice(0, HEAD_LINES),
    groups: all,
    endsMidLine: () => /[^\s\0]/.test(Buffer.concat(unfinished).toString()),
  };
}
