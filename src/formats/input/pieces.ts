import { createHash } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { UserError } from '../../errors.ts';
import { free } from '../free.ts';
import { damaged } from './gzip.ts';
import { HEADER_LENGTH, isBgzf, LARGEST_BLOCK } from './indexed/bgzf.ts';
import { LineChunk, type TextFile } from './lines.ts';
import type { Bytes } from './peek.ts';

/** Where a line starts in a bgzip file. The digest is of its block. */
export interface BlockPlace {
  readonly offset: number;
  readonly digest: string;
  readonly within: number;
}

/** Whole lines of a file, which a thread can read without the others. Its bytes own their memory, so they can be handed over. */
export interface Piece {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Present where the bytes are bgzip blocks. The text before `from` and after the last line feed is of other pieces. */
  readonly packed?: { readonly from: number; readonly next?: BlockPlace };
  /** Its last line may have no line feed. */
  readonly isLast?: true;
}

/** The bytes of the file in a piece of blocks. A piece of either kind has at most 16 times as many of text. */
export const PIECE_BYTES = 2 ** 21;
const TEXT_PER_BYTE = 16;
/** So much text stays in the processor's cache while its lines are read. */
const TEXT_AT_ONCE = 2 ** 18;
const MOST_TEXT = 2 ** 27;
const LINE_FEED = 10;

const lengthOfBlock = (bytes: Buffer, at: number): number => bytes.readUInt16LE(at + 16) + 1;
const lengthOfText = (bytes: Buffer, blockEnd: number): number =>
  Math.min(bytes.readUInt32LE(blockEnd - 4), LARGEST_BLOCK);
const digestOf = (block: Buffer): string => createHash('sha256').update(block).digest('base64url');

function inflate(blocks: Buffer, length: number): Buffer {
  try {
    return gunzipSync(blocks, { chunkSize: length + 64, maxOutputLength: length + 1 });
  } catch {
    throw damaged('corrupt');
  }
}

function joined(parts: readonly Buffer[]): Uint8Array<ArrayBuffer> {
  const bytes = Buffer.allocUnsafeSlow(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => at + part.copy(bytes, at), 0);
  return bytes as Uint8Array<ArrayBuffer>;
}

async function* blocksIn(source: Bytes): AsyncGenerator<Buffer[]> {
  let held: Buffer = Buffer.alloc(0);
  let isClosed = false;
  for await (const chunk of source) {
    const blocks: Buffer[] = [];
    for (let rest = chunk; rest.length > 0; ) {
      // Only a block that straddles two chunks is copied.
      const wanted = held.length < HEADER_LENGTH ? HEADER_LENGTH : lengthOfBlock(held, 0);
      const taken = held.length === 0 ? rest.length : wanted - held.length;
      held = held.length === 0 ? rest : Buffer.concat([held, rest.subarray(0, taken)]);
      rest = rest.subarray(taken);
      while (held.length >= HEADER_LENGTH) {
        const length = lengthOfBlock(held, 0);
        if (!isBgzf(held) || length <= HEADER_LENGTH) throw damaged('corrupt, or followed by data that is not bgzip');
        if (held.length < length) break;
        blocks.push(held.subarray(0, length));
        isClosed = lengthOfText(held, length) === 0;
        held = held.subarray(length);
      }
    }
    yield blocks;
  }
  if (held.length > 0) throw damaged('cut short');
  if (!isClosed) throw damaged('cut short (the closing bgzip block is missing)');
}

/**
 * Cuts a bgzip file into pieces, inflating only one block of each to find where its last line ends. That block starts
 * the next piece too. `source` starts at `start`, or else at the file's first byte.
 */
export async function* blockPieces(source: Bytes, start?: BlockPlace, size = PIECE_BYTES): AsyncGenerator<Piece> {
  let { offset, within: from } = start ?? { offset: 0, within: 0 };
  let blocks: Buffer[] = [];
  let bytes = 0;
  let text = 0;
  let expected = start?.digest;
  for await (const some of blocksIn(source)) {
    for (const block of some) {
      if (expected && digestOf(block) !== expected)
        throw new UserError(
          'unreadable_file',
          'the file has changed since its import was interrupted, although its size and date have not; remove the source, and import it again',
        );
      expected = undefined;
      const length = lengthOfText(block, block.length);
      blocks.push(block);
      bytes += block.length;
      text += length;
      if (blocks.length === 1 || (bytes < size && text < size * TEXT_PER_BYTE)) continue;
      const within = inflate(block, length).lastIndexOf(LINE_FEED) + 1;
      if (within === 0 && text > MOST_TEXT) throw new UserError('too_large', 'a line is too long to be read');
      if (within === 0) continue;
      offset += bytes - block.length;
      yield { bytes: joined(blocks), packed: { from, next: { offset, digest: digestOf(block), within } } };
      [blocks, bytes, text, from] = [[block], block.length, length, within];
    }
  }
  yield { bytes: joined(blocks), packed: { from }, isLast: true };
}

/** The pieces of any other file, after so many lines. */
export async function* textPieces({ groups }: TextFile, linesDone: number, size = PIECE_BYTES): AsyncGenerator<Piece> {
  let parts: Buffer[] = [];
  let length = 0;
  for await (const { first, bytes, ends, count } of groups) {
    const done = linesDone - first + 1;
    if (done >= count) continue;
    parts.push(done > 0 ? bytes.subarray((ends[done - 1] as number) + 1) : bytes);
    length += bytes.length;
    if (length < (size * TEXT_PER_BYTE) / 4) continue;
    yield { bytes: joined(parts) };
    [parts, length] = [[], 0];
  }
  yield { bytes: joined(parts), isLast: true };
}

function* textOf({ bytes: view, packed }: Piece): Generator<Buffer> {
  const bytes = Buffer.from(view.buffer, view.byteOffset, view.length);
  for (let [start, end] = [0, 0]; start < bytes.length; start = end) {
    if (!packed) {
      end = start + TEXT_AT_ONCE;
      yield bytes.subarray(start, end);
      continue;
    }
    let length = 0;
    while (end < bytes.length && length < TEXT_AT_ONCE) {
      end += lengthOfBlock(bytes, end);
      length += lengthOfText(bytes, end);
    }
    const text = inflate(bytes.subarray(start, end), length);
    yield text.subarray(start === 0 ? packed.from : 0);
    free(text);
  }
}

/** A piece's lines, numbered from 1. A chunk is good only until the next. Returns whether the file ends without a line end. */
export function* linesOf(piece: Piece): Generator<LineChunk, boolean> {
  const unfinished: Buffer[] = [];
  let first = 1;
  function* chunkOf(bytes: Buffer): Generator<LineChunk> {
    const chunk = new LineChunk(first, bytes);
    yield chunk;
    first += chunk.count;
  }
  for (const text of textOf(piece)) {
    const start = text.indexOf(LINE_FEED) + 1;
    const end = text.lastIndexOf(LINE_FEED) + 1;
    if (start > 0) yield* chunkOf(Buffer.concat([...unfinished.splice(0), text.subarray(0, start)]));
    if (end > start) yield* chunkOf(text.subarray(start, end));
    unfinished.push(Buffer.from(text.subarray(end)));
  }
  const rest = piece.isLast ? Buffer.concat(unfinished).toString() : '';
  if (rest !== '') yield* chunkOf(Buffer.from(`${rest}\n`));
  return /[^\s\0]/.test(rest);
}
