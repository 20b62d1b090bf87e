import type { Input } from '../formats/input.ts';
import type { Store } from '../store/store.ts';
import type { Writer } from '../store/writer.ts';
import { type RecognisedFile, recognise } from './recognise.ts';
import { importReference } from './reference-import.ts';
import type { ImportReport } from './report.ts';
import { type FileIdentity, type ImportOptions, ImportRun } from './run.ts';
import { VariantImport } from './variant-import.ts';

export function importRecognised(
  writer: Writer,
  file: RecognisedFile,
  identity: FileIdentity,
  options: ImportOptions,
): Promise<ImportReport> {
  const run = new ImportRun(writer, file, identity, options);
  return file.kind === 'reference' ? importReference(run, file) : new VariantImport(run).load(file);
}

/** Loads one file of any supported format, and closes it. */
export async function importFile(store: Store, input: Input, options: ImportOptions = {}): Promise<ImportReport> {
  try {
    return await store.write(`import ${input.name}`, async (writer) =>
      importRecognised(writer, await recognise(input.bytes()), input, options),
    );
  } finally {
    input.close();
  }
}
