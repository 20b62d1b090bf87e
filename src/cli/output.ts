import { createWriteStream } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';

/** Writes to standard output, or to a file that appears only once it is whole. A name in .gz is gzipped. */
export async function writeOutput(path: string | undefined, text: AsyncIterable<string | Buffer>): Promise<void> {
  if (path === undefined || path === '-') return pipeline(text, process.stdout, { end: false });
  // A device or pipe must be written to, not replaced.
  const isSpecial = await stat(path).then(
    (stats) => !stats.isFile(),
    () => false,
  );
  const target = isSpecial ? path : `${path}.${process.pid}.part`;
  try {
    const file = createWriteStream(target, { highWaterMark: 2 ** 22 });
    await (path.endsWith('.gz') ? pipeline(text, createGzip({ level: 4 }), file) : pipeline(text, file));
    if (!isSpecial) await rename(target, path);
  } finally {
    if (!isSpecial) await rm(target, { force: true });
  }
}
