import { UNKNOWN_BASE } from '../../genome/reference.ts';

/** A stretch of the reference at two bits a base, the first base in the lowest bits. */
export interface PackedBases {
  readonly bases: Buffer;
  /** Where each run of unknown bases starts, and where the next known one is, in turn. Absent if all are known. */
  readonly gaps?: readonly number[] | undefined;
}

/** In this order, a base's code is the second and third bit of its letter. */
const LETTERS = 'ACTG';
const UNKNOWN = UNKNOWN_BASE.charCodeAt(0);
const LETTERS_OF_BYTE = Array.from({ length: 256 }, (_, byte) =>
  [0, 2, 4, 6].map((shift) => LETTERS[(byte >> shift) & 3]).join(''),
);
const WORD_OF_BYTE = Uint32Array.from(LETTERS_OF_BYTE, (letters) => Buffer.from(letters).readUInt32LE());
/** Multiplying by this gathers the lowest two bits of a word's four bytes in its highest byte. */
const GATHER = 0x01041040;

/** `letters` are A, C, G, T and N, and their count is a multiple of four. */
export function packBases(letters: Buffer): PackedBases {
  const words = new DataView(letters.buffer, letters.byteOffset);
  const bases = Buffer.allocUnsafe(letters.length / 4);
  for (let at = 0; at < bases.length; at++)
    bases[at] = Math.imul((words.getUint32(at * 4, true) >>> 1) & 0x03030303, GATHER) >>> 24;
  const gaps: number[] = [];
  for (let at = letters.indexOf(UNKNOWN); at >= 0; at = letters.indexOf(UNKNOWN, at)) {
    gaps.push(at);
    while (letters[at] === UNKNOWN) at++;
    gaps.push(at);
  }
  return gaps.length > 0 ? { bases, gaps } : { bases };
}

/** The base at an index, which counts from 0. */
export function baseAt({ bases, gaps }: PackedBases, index: number): string {
  for (let at = 0; gaps && (gaps[at] as number) <= index; at += 2)
    if ((gaps[at + 1] as number) > index) return UNKNOWN_BASE;
  return LETTERS[((bases[index >> 2] as number) >> (2 * (index & 3))) & 3] as string;
}

/** Up to this many bases, joining letters beats a call into Buffer. */
const FEW_BASES = 12;

let unpacked = Buffer.alloc(0);
let unpackedWords = new DataView(unpacked.buffer);

/** The bases from `start` up to `end`, which is left out. Both count from 0. */
export function unpackBases(packed: PackedBases, start: number, end: number): string {
  const { bases, gaps } = packed;
  if (end - start <= FEW_BASES) {
    let letters = '';
    for (let at = start; at < end; ) {
      const isWholeByte = (at & 3) === 0 && at + 4 <= end && !gaps;
      letters += isWholeByte ? LETTERS_OF_BYTE[bases[at >> 2] as number] : baseAt(packed, at);
      at += isWholeByte ? 4 : 1;
    }
    return letters;
  }
  if (unpacked.length < 4 * bases.length) {
    unpacked = Buffer.alloc(4 * bases.length);
    unpackedWords = new DataView(unpacked.buffer, unpacked.byteOffset);
  }
  for (let at = start >> 2; at * 4 < end; at++)
    unpackedWords.setUint32(at * 4, WORD_OF_BYTE[bases[at] as number] as number, true);
  for (let at = 0; gaps && (gaps[at] as number) < end; at += 2)
    if ((gaps[at + 1] as number) > start)
      unpacked.fill(UNKNOWN, Math.max(start, gaps[at] as number), Math.min(end, gaps[at + 1] as number));
  return unpacked.toString('latin1', start, end);
}
