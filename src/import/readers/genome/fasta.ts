import { formatCount, quote, UserError } from '../../../errors.ts';
import { WHOLE_CHROMOSOME_FROM } from '../../../formats/input/indexed/faidx.ts';
import type { TextFile } from '../../../formats/input/lines.ts';
import { UNKNOWN_BASE } from '../../../genome/reference.ts';
import {
  type Assembly,
  assemblyOfLength,
  assemblyStatedBy,
  type Chromosome,
  chromosomeLength,
  parseAccession,
  parseChromosome,
  requireKnownAssembly,
} from '../../../variant/chromosomes.ts';
import type { Region } from '../../../variant/region.ts';

export interface Sequence {
  readonly region: Region;
  /** Upper case. The buffer is reused for the next sequence. */
  readonly bases: Buffer;
  readonly assembly?: Assembly | undefined;
}

export interface ReferenceFile {
  readonly format: string;
  readonly kind: 'reference';
  /** A string is the reason why a sequence was skipped. */
  readonly sequences: AsyncIterable<Sequence | string> | Iterable<Sequence | string>;
}

interface Header {
  readonly text: string;
  readonly chromosome: Chromosome | undefined;
  readonly range: { readonly start: number; readonly end: number } | undefined;
  readonly assembly: Assembly | undefined;
}

/** Above chromosome 1. Untouched pages of the buffer cost no memory. */
const LONGEST_SEQUENCE = 2 ** 28;
const RCRS_LENGTH = chromosomeLength('MT', 'GRCh38');

// As Ensembl, the UCSC browser, and samtools, bedtools or NCBI write a slice.
const SLICE_HEADERS = [
  /chromosome:[\w.]+:(\w+):(\d+):(\d+):/,
  /range=(\w+):(\d+)-(\d+)/,
  /^([\w.]+):c?([\d,]+)-([\d,]+)/,
];
const REVERSED = /:-1(?:\s|$)|strand=-|^\S+(?::c\d|\/rc|\(-\))/;

function refuse(header: string, reason: string): UserError {
  return new UserError('unreadable_file', `the sequence ${quote(header)} ${reason}`);
}

function parseHeader(text: string): Header {
  const slice = SLICE_HEADERS.map((pattern) => pattern.exec(text)).find(Boolean);
  const name = slice?.[1] ?? text.split(/\s/, 1)[0] ?? '';
  const accession = parseAccession(name);
  const chromosome = parseChromosome(name) ?? accession?.chromosome;
  if (chromosome && REVERSED.test(text)) throw refuse(text, 'is of the reverse strand; export the forward one');
  const shown = chromosome && chromosome !== 'MT' ? (accession?.assembly ?? assemblyStatedBy(text)) : undefined;
  const [start = 0, end = 0] = [slice?.[2], slice?.[3]].map((digits) => Number(digits?.replaceAll(',', '')));
  return {
    text,
    chromosome,
    range: slice ? { start, end } : undefined,
    assembly: requireKnownAssembly(shown, `the sequence ${quote(text)}`),
  };
}

function startOf({ text, range }: Header, chromosome: Chromosome, length: number): number {
  // Ensembl pads Y to its whole length, under a header that gives only the range between the pseudoautosomal regions.
  if (!range || assemblyOfLength(chromosome, length)) return 1;
  // bedtools counts from 0, so its slices are one base shorter than their range.
  if (length === range.end - range.start) return range.start + 1;
  const last = range.start + length - 1;
  if (range.start > 0 && (last === range.end || (last < range.end && assemblyOfLength(chromosome, last))))
    return range.start;
  throw refuse(text, `has ${formatCount(length)} bases, which does not fit its range; it may be cut short`);
}

function sequenceOf(header: Header, bases: Buffer): Sequence | string {
  const { chromosome, range, text } = header;
  if (!chromosome) return 'not a chromosome (1 to 22, X, Y, MT)';
  if (bases.length === 0) throw refuse(text, 'has no bases');
  if (chromosome === 'MT' && !range && bases.length > RCRS_LENGTH) return 'a mitochondrion that is not the rCRS';
  const start = startOf(header, chromosome, bases.length);
  const byLength = start === 1 ? assemblyOfLength(chromosome, bases.length) : undefined;
  if (!range && !byLength && bases.length >= WHOLE_CHROMOSOME_FROM) {
    throw refuse(
      text,
      `has ${formatCount(bases.length)} bases, which fits neither GRCh38 nor GRCh37; a slice needs a header such as >chr17:43000001-43200000`,
    );
  }
  return { region: { chromosome, start, end: start + bases.length - 1 }, bases, assembly: byLength ?? header.assembly };
}

const LINE_FEED = 10;

/** By byte, the base that it stands for, or 0. A code for one of several bases reads as unknown. */
const BASES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const letter = byte < 128 ? String.fromCharCode(byte).toUpperCase() : '';
  return /[ACGT]/.test(letter) ? letter.charCodeAt(0) : /[NRYSWKMBDHV]/.test(letter) ? UNKNOWN_BASE.charCodeAt(0) : 0;
});

const isComment = (line: string): boolean => /^\s*(?:[#;]|$)/.test(line);

/** Clears the bit that tells lower case in each of four letters. */
const UPPER_CASE = ~0x20202020;

/** Whether four letters are all A, C, G or T. Their second and third bits tell those apart, and so decide the other bits. */
function areBases(word: number): boolean {
  const isT = (word >> 2) & ~(word >> 1) & 0x01010101;
  return word === (0x41414141 ^ (word & 0x06060606) ^ isT ^ (isT << 4));
}

/** Gathers one sequence at a time. A genome has 50 million lines, so those that are only bases never become strings. */
class SequenceBuffer {
  readonly bytes = Buffer.allocUnsafeSlow(LONGEST_SEQUENCE);
  readonly #words = new DataView(this.bytes.buffer);
  length = 0;

  /** Takes lines from `start` on. It gives where the first one starts that is not all bases, or else the end. */
  takeLines(lines: Buffer, start: number): number {
    const { bytes } = this;
    let length = this.length;
    let lineStart = start;
    const words = this.#words;
    const given = new DataView(lines.buffer, lines.byteOffset, lines.length);
    const lastWord = Math.min(lines.length, start + LONGEST_SEQUENCE - length) - 4;
    for (let at = start; at < lines.length; at++) {
      // Taking four bases at a time is three times as quick. A line feed always follows them.
      for (; at < lastWord; at += 4, length += 4) {
        const word = given.getInt32(at, true) & UPPER_CASE;
        if (!areBases(word)) break;
        words.setInt32(length, word, true);
      }
      const base = BASES[lines[at] as number] as number;
      if (base !== 0) bytes[length++] = base;
      else if (lines[at] === LINE_FEED) lineStart = at + 1;
      else {
        length -= at - lineStart;
        break;
      }
    }
    this.length = length;
    return lineStart;
  }
}

async function* readSequences({ groups }: TextFile): AsyncGenerator<Sequence | string> {
  const buffer = new SequenceBuffer();
  let header: Header | undefined;
  const finished = (last: Header): Sequence | string => sequenceOf(last, buffer.bytes.subarray(0, buffer.length));
  for await (const { first, bytes } of groups) {
    for (let at = buffer.takeLines(bytes, 0); at < bytes.length; ) {
      const end = bytes.indexOf(LINE_FEED, at);
      const line = bytes.toString('utf8', at, end);
      if (line[0] === '>') {
        if (header) yield finished(header);
        header = parseHeader(line.slice(1).trim());
        buffer.length = 0;
      } else if (
        header?.chromosome &&
        !isComment(line) &&
        buffer.takeLines(Buffer.from(`${line.replace(/\s/g, '')}\n`), 0) === 0
      ) {
        const number = first + bytes.toString('latin1', 0, at).split('\n').length - 1;
        throw new UserError('unreadable_file', `line ${number} is not DNA: ${quote(line)}`);
      }
      at = buffer.takeLines(bytes, end + 1);
    }
    if (!header?.chromosome) buffer.length = 0;
    else if (buffer.length >= LONGEST_SEQUENCE) throw refuse(header.text, 'is longer than any human chromosome');
  }
  if (header) yield finished(header);
}

export function openFasta(file: TextFile): ReferenceFile | undefined {
  if (!file.head.find((line) => !isComment(line))?.startsWith('>')) return undefined;
  return { format: 'reference FASTA', kind: 'reference', sequences: readSequences(file) };
}
