import type { Column } from '../../fields/columns/column.ts';
import type { InfoWriter } from '../../formats/output/info-writer.ts';
import type { VcfRecords } from '../../formats/vcf/vcf-record.ts';
import type { VcfQueries } from '../readers/vcf-queries.ts';
import type { Tally } from '../tally.ts';

/** Some lines of a VCF on their way through the sifter. A site is a line that needs nothing more to be placed. */
export interface Block {
  readonly records: VcfRecords;
  /** The records' bytes. */
  readonly words: DataView;
  /** By site, its index among the records and its coordinate. */
  readonly indexes: Int32Array;
  readonly coordinates: Float64Array;
  readonly reader: VcfQueries;
  readonly keys: readonly Column[];
  /** Takes the finished lines. */
  readonly text: InfoWriter;
}

/** Writes one kind of a block's lines. */
export interface Shortcut {
  /** It writes nothing, and returns false, for a line that has to go the plain way. */
  write(site: number): boolean;
  /** Counts the lines that it has written. */
  addTo(tally: Tally): void;
}
