import type { Meta } from '../store/meta.ts';
import type { Writer } from '../store/writer.ts';
import type { Assembly } from '../variant/chromosomes.ts';
import { UserError } from '../variant/errors.ts';
import type { ImportListener } from './report.ts';
import { finishSweeps } from './sweep.ts';

/** The assembly that a file is in, as far as anything says. It refuses one that the store cannot take. */
export function admitAssembly(
  meta: Meta,
  shown: Assembly | undefined,
  stated: Assembly | undefined,
): Assembly | undefined {
  if (shown && stated && shown !== stated) {
    throw new UserError('wrong_assembly', `--assembly says ${stated}, but the file shows ${shown}`);
  }
  const assembly = shown ?? stated;
  if (assembly && meta.assembly && assembly !== meta.assembly && !meta.synthetic) {
    throw new UserError(
      'wrong_assembly',
      `the file is ${assembly} and the store is ${meta.assembly}; lift the file over, or load it into another store`,
    );
  }
  return assembly;
}

/** Readies the store for an import's first write: the demo gives way to real data, and interrupted work is finished. */
export async function makeRoom(writer: Writer, isDemo: boolean, listener: ImportListener): Promise<void> {
  if (writer.meta.synthetic && !isDemo) {
    await writer.clear();
    listener.onNotice?.('removed the synthetic demo data to make way for real data');
  }
  writer.meta.synthetic = isDemo;
  await writer.begin();
  await finishSweeps(writer, (count) => listener.onProgress?.('merging', count));
}
