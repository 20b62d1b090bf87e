import type { Span } from '../../variant/coordinates.ts';
import { type ChunkHeader, firstReaching } from './layout.ts';
import type { CopyReader } from './reader.ts';

/** A window reaches this many times as far as was asked. */
const READ_AHEAD = 32;
/** The stages of a job work on different stretches of its file. */
const WINDOWS_KEPT = 3;

/** All the headers over a span. */
interface Window extends Span {
  readonly headers: readonly ChunkHeader[];
}

/**
 * Reads headers for one job, whose next step most likely lies just after this one. A genome then reads them in some
 * dozen commands, not 900. The job sees a chunk as it was when its window was read, and a chunk that has gone since as gone.
 */
export class HeaderWindows {
  readonly #copy: CopyReader;
  readonly #windows: Window[] = [];

  constructor(copy: CopyReader) {
    this.#copy = copy;
  }

  /** The headers over a span, in order. It may stop once it has more than `most`. */
  async over(span: Span, most: number): Promise<readonly ChunkHeader[]> {
    const { headers } =
      this.#windows.find(({ from, to }) => from <= span.from && span.to <= to) ?? (await this.#read(span, most));
    return headers.slice(firstReaching(headers, span.from), firstReaching(headers, span.to) + 1);
  }

  async #read({ from, to: asked }: Span, most: number): Promise<Window> {
    // A job of one step has no use for more.
    let to = this.#windows.length === 0 ? asked : from + (asked - from) * READ_AHEAD;
    const headers: ChunkHeader[] = [];
    for await (const page of this.#copy.headersOver([{ from, to }])) {
      if (headers.push(...page) <= most) continue;
      to = (headers.at(-1) as ChunkHeader)._id;
      break;
    }
    const window = { from, to, headers };
    if (this.#windows.push(window) > WINDOWS_KEPT) this.#windows.shift();
    return window;
  }
}
