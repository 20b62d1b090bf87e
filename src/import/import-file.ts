import type { Input } from '../formats/input.ts';
import type { Store } from '../store/store.ts';
import { recognise } from './recognise.ts';
import type { ImportReport } from './report.ts';
import { type ImportOptions, VariantImport } from './variant-import.ts';

/** Loads one file of any supported format, and closes it. */
export async function importFile(store: Store, input: Input, options: ImportOptions = {}): Promise<ImportReport> {
  try {
    return await store.write(`import ${input.name}`, async (writer) => {
      const file = await recognise(input.bytes());
      return new VariantImport(writer, file, input, options).run();
    });
  } finally {
    input.close();
  }
}
