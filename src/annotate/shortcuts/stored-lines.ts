import type { Column } from '../../fields/columns/column.ts';
import { ALT_COLUMN, COORDINATE, REF_COLUMN } from '../../fields/columns/row-columns.ts';
import { NO_TEXT, type TextVector, valueAt } from '../../fields/columns/vector.ts';
import type { Cells } from '../../formats/output/cell-writer.ts';
import type { Reference } from '../../genome/reference.ts';
import type { CrowdedChunk } from '../../store/finding/bulk-finder.ts';
import { regionsAround, siteAt } from '../../variant/coordinates.ts';
import { type Region, regionOfVariant } from '../../variant/region.ts';
import { countNotLoaded, type Tally } from '../tally.ts';
import { writeAnnotated } from '../vcf-lines.ts';
import type { Block, Shortcut } from './shortcut.ts';

/** A line with a longer REF goes the plain way. */
const LONGEST_REF = 32;

/** What is read of one chunk. */
interface Source {
  readonly coordinates: Float64Array;
  readonly refs: TextVector;
  readonly alts: TextVector;
  readonly cells: readonly Cells[];
  readonly notLoaded: TextVector;
  /** By the code of `notLoaded`, how many lines have been written. */
  readonly lines: Uint32Array;
}

/** Writes the lines that are stored as they are spelled, straight from the chunks that hold many of them. */
export class StoredLines implements Shortcut {
  readonly #block: Block;
  readonly #reference: Reference;
  readonly #basesOf: (region: Region) => string;
  readonly #sources: Source[];
  /** By site, its source's index plus one, and the first row at its coordinate. */
  readonly #sourceAt: Uint16Array;
  readonly #firstRows: Uint16Array;
  #checked = 0;

  private constructor(
    block: Block,
    chunks: readonly CrowdedChunk[],
    reference: Reference,
    basesOf: (region: Region) => string,
    notLoaded: Column,
  ) {
    this.#block = block;
    this.#reference = reference;
    this.#basesOf = basesOf;
    this.#sourceAt = new Uint16Array(block.indexes.length);
    this.#firstRows = new Uint16Array(block.indexes.length);
    this.#sources = chunks.map(({ batch, indexes, firstRows }, index) => {
      for (let at = 0; at < indexes.length; at++) {
        this.#sourceAt[indexes[at] as number] = index + 1;
        this.#firstRows[indexes[at] as number] = firstRows[at] as number;
      }
      return {
        coordinates: batch.numbers(COORDINATE),
        refs: batch.texts(REF_COLUMN),
        alts: batch.texts(ALT_COLUMN),
        cells: block.keys.map((key) => block.text.cellsOf(batch.vector(key))),
        notLoaded: batch.texts(notLoaded),
        lines: new Uint32Array(batch.texts(notLoaded).size),
      };
    });
  }

  /** Reads the reference for the chunks' sites. The result gives a shortcut that has written nothing yet. */
  static async loader(
    block: Block,
    chunks: readonly CrowdedChunk[],
    reference: Reference,
    notLoaded: Column,
  ): Promise<() => StoredLines> {
    const coordinates = new Float64Array(chunks.reduce((sum, { indexes }) => sum + indexes.length, 0));
    let count = 0;
    for (const { indexes } of chunks)
      for (let at = 0; at < indexes.length; at++)
        coordinates[count++] = block.coordinates[indexes[at] as number] as number;
    const basesOf = await reference.load(regionsAround(coordinates, LONGEST_REF, LONGEST_REF));
    return () => new StoredLines(block, chunks, reference, basesOf, notLoaded);
  }

  write(site: number): boolean {
    if (this.#sourceAt[site] === 0) return false;
    const { coordinates, refs, alts, cells, notLoaded, lines } = this.#sources[
      (this.#sourceAt[site] as number) - 1
    ] as Source;
    const { records, words, indexes, reader, text } = this.#block;
    const index = indexes[site] as number;
    let row = this.#firstRows[site] as number;
    const coordinate = coordinates[row] as number;
    const { chromosome, position } = siteAt(coordinate);
    const variant = records.snvAt(index, chromosome, position) ?? reader.soleVariantOf(records.at(index));
    if (!variant || variant.ref.length > LONGEST_REF) return false;
    while (valueAt(alts, row) !== variant.alt || valueAt(refs, row) !== variant.ref)
      if (++row === coordinates.length || coordinates[row] !== coordinate) return false;
    if (this.#reference.covers(variant)) {
      if (this.#basesOf(regionOfVariant(variant)) !== variant.ref) return false;
      this.#checked++;
    }
    writeAnnotated(text, words, records, index, cells, row, row + 1, undefined);
    (lines[notLoaded.codes[row] as number] as number)++;
    return true;
  }

  addTo(tally: Tally): void {
    tally.refs.checked += this.#checked;
    for (const { notLoaded, lines } of this.#sources)
      for (const [code, count] of lines.entries()) {
        tally.rows.found += count;
        if (code !== NO_TEXT) countNotLoaded(tally, notLoaded.textOf(code), count);
      }
  }
}
