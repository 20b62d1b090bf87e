import type { Interval, TranscriptModel } from './model.ts';

/** A position as HGVS counts it along a transcript. */
export interface TranscriptPosition {
  /** 1 at the 5' end. It is under 1 or over the length outside the transcript, and then skips no number. */
  readonly base: number;
  /** In an intron, the distance from that exonic base: positive after it, negative before it. Else 0. */
  readonly offset: number;
}

/** An exon in the direction of transcription. */
export interface Exon {
  /** The genomic positions of its 5' and 3' base. */
  readonly first: number;
  readonly last: number;
  /** The transcript's bases before it. */
  readonly before: number;
  readonly length: number;
}

/** A model, with the arithmetic between genomic positions and its own. */
export class Transcript {
  readonly model: TranscriptModel;
  /** The lowest and highest genomic position. */
  readonly start: number;
  readonly end: number;
  /** From 5' to 3'. */
  readonly exons: readonly Exon[];
  readonly length: number;
  /** The first and last coding base, counted along the transcript. */
  readonly coding: Interval | undefined;

  constructor(model: TranscriptModel) {
    const { exons, strand, coding } = model;
    let before = 0;
    this.model = model;
    this.start = (exons[0] as Interval)[0];
    this.end = (exons.at(-1) as Interval)[1];
    this.exons = (strand === 1 ? exons : exons.toReversed()).map(([start, end]) => {
      const length = end - start + 1;
      before += length;
      return { first: strand === 1 ? start : end, last: strand === 1 ? end : start, before: before - length, length };
    });
    this.length = before;
    const ends = coding?.bounds.map((position) => this.locate(position).base);
    this.coding = ends && [Math.min(...ends), Math.max(...ends)];
  }

  /** The index of the last exon that starts at or before a genomic position, or −1 upstream of them all. */
  exonAtOrBefore(position: number): number {
    let low = -1;
    let high = this.exons.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((position - (this.exons[middle] as Exon).first) * this.model.strand >= 0) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The middle base of an intron counts from the exon before it. */
  locate(position: number): TranscriptPosition {
    const { strand } = this.model;
    const index = Math.max(0, this.exonAtOrBefore(position));
    const exon = this.exons[index] as Exon;
    const next = this.exons[index + 1];
    const past = (position - exon.last) * strand;
    if (past <= 0 || !next) return { base: exon.before + exon.length + past, offset: 0 };
    const ahead = (next.first - position) * strand;
    return past <= ahead ? { base: next.before, offset: past } : { base: next.before + 1, offset: -ahead };
  }

  /** The genomic position. An offset is taken as it stands, whether or not an intron lies there. */
  positionOf({ base, offset }: TranscriptPosition): number {
    const exon = this.exons.findLast(({ before }) => before < base) ?? (this.exons[0] as Exon);
    return exon.first + (base - exon.before - 1 + offset) * this.model.strand;
  }
}
