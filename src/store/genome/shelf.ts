import type { ManeTable } from '../../genome/transcripts/mane.ts';
import type { TranscriptModel } from '../../genome/transcripts/model.ts';
import type { PackedModels } from './tiles.ts';
import { modelOf, type TranscriptDocument } from './transcript-documents.ts';

const STRIDE = 5;

/** `documents` are in the order of their starts, and `mane` has at least the rows that bear on them. */
export function packModels(documents: readonly TranscriptDocument[], mane: ManeTable): PackedModels {
  const models = documents.map(({ model }) => JSON.stringify(mane.complete(modelOf(model))));
  const index = new Float64Array(documents.length * STRIDE);
  let written = 0;
  let furthest = 0;
  for (const [at, { _id, start, end }] of documents.entries()) {
    written += Buffer.byteLength(models[at] as string);
    furthest = Math.max(furthest, end);
    index.set([_id, start, end, written, furthest], at * STRIDE);
  }
  return { index: Buffer.from(index.buffer), text: Buffer.from(models.join('')) };
}

/** Some transcript models, unparsed and outside the JavaScript heap, in a fraction of the room of their objects. */
export class Shelf {
  /** For each model, by start: its id, start and end, where its text ends, and the furthest end so far. */
  readonly #index: Float64Array;
  readonly #text: Buffer;

  /** It copies the bytes, which would else keep the whole reply that they came in. */
  constructor({ index, text }: PackedModels) {
    this.#index = new Float64Array(new Uint8Array(index).buffer);
    this.#text = Buffer.from(new Uint8Array(text).buffer);
  }

  get bytes(): number {
    return 600 + this.#index.byteLength + this.#text.length;
  }

  /** Calls `take` for each model that overlaps the positions. */
  each(take: (id: number, shelf: Shelf, place: number) => void, start = 0, end = Number.POSITIVE_INFINITY): void {
    const index = this.#index;
    let low = 0;
    let high = index.length / STRIDE;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((index[middle * STRIDE + 4] as number) < start) low = middle + 1;
      else high = middle;
    }
    for (let at = low * STRIDE; at < index.length && (index[at + 1] as number) <= end; at += STRIDE) {
      if ((index[at + 2] as number) >= start) take(index[at] as number, this, at);
    }
  }

  modelAt(place: number): TranscriptModel {
    const start = place > 0 ? this.#index[place - STRIDE + 3] : 0;
    return modelOf(this.#text.toString('utf8', start, this.#index[place + 3]));
  }
}
