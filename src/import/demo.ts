import { setImmediate as nextTurn } from 'node:timers/promises';
import { demoVariants } from '../../seed/demo.ts';
import type { Row } from '../../seed/rows.ts';
import type { Meta } from '../store/meta.ts';
import type { Store } from '../store/store.ts';
import { TRANSCRIPT_RANK } from '../variant/contribution.ts';
import type { ReadRow, VariantFile } from './readers/variant-file.ts';
import type { ImportListener } from './report.ts';
import { VariantImport } from './variant-import.ts';

const ROWS_PER_TURN = 250;

async function* readRows(generated: Iterable<Row>): AsyncGenerator<ReadRow[]> {
  let rows: ReadRow[] = [];
  let line = 0;
  for (const { variant, values } of generated) {
    rows.push({
      line: ++line,
      text: '',
      alleles: [{ variant, values, transcriptRank: TRANSCRIPT_RANK.any }],
      skips: [],
    });
    if (rows.length < ROWS_PER_TURN) continue;
    yield rows;
    rows = [];
    // Lets the write of the batch before go on meanwhile.
    await nextTurn();
  }
  yield rows;
}

export function syntheticFile(generated: Iterable<Row>): VariantFile {
  const rows = readRows(generated);
  return { format: 'synthetic', kind: 'demo', source: 'synthetic-demo', assembly: 'GRCh38', unusedColumns: [], rows };
}

function wantsDemo({ imports, synthetic }: Meta): boolean {
  return imports.length === 0 || (synthetic && imports.some((entry) => !entry.finishedAt));
}

/** Fills a store that is empty, or whose demo was interrupted. Any other store is left alone. */
export async function fillDemo(store: Store, listener: ImportListener = {}): Promise<void> {
  if (!wantsDemo(await store.meta())) return;
  await store.write('filling the demo', async (writer) => {
    if (!wantsDemo(writer.meta)) return;
    if (writer.meta.synthetic) await writer.clear();
    const identity = { name: 'generated', checksum: (): undefined => undefined };
    await new VariantImport(writer, syntheticFile(demoVariants()), identity, listener).run();
  });
}
