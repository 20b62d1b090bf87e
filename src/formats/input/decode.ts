import { isUtf8 } from 'node:buffer';
import { pipeline } from 'node:stream';
import { UserError } from '../../errors.ts';
import { hasUtf16Mark, refuseBinaryFormat } from './binary-formats.ts';
import { type Bytes, peekBytes } from './peek.ts';

const SAMPLED_BYTES = 64 * 1024;
const UNDECODED = '\ufffd';
/** What Windows-1252 makes of a UTF-8 character, where files were joined. */
const GARBLED = /(?:[Â-ß]|[à-ô][^\0-\x7fÀ-ÿ])[^\0-\x7fÀ-ÿ]/g;

export const UNDECODABLE = 'the line has text that cannot be decoded; save the file as UTF-8';

export const isUndecoded = (text: string | Buffer): boolean => text.includes(UNDECODED);

export function requireDecoded(text: string): void {
  if (isUndecoded(text)) throw new UserError('unreadable_file', UNDECODABLE);
}

/**
 * A text's bytes in UTF-8. A byte-order mark decides its encoding. Without one, a file that does not start as UTF-8 is
 * from Excel on Windows.
 */
export async function* toUtf8(source: Bytes): Bytes {
  const { head, all } = await peekBytes(source, SAMPLED_BYTES);
  refuseBinaryFormat(head);
  const uncut =
    head.length < SAMPLED_BYTES
      ? head
      : head.subarray(
          0,
          head.findLastIndex((byte) => byte < 128),
        );
  const isWindows = !isUtf8(uncut) && !hasUtf16Mark(head);
  if (!isWindows && !hasUtf16Mark(head)) return yield* all;
  const { DecodeStream } = await import('encoding-sniffer');
  // Past the mark, the library would look for HTML's declarations.
  const decoder = new DecodeStream({ maxBytes: 3, defaultEncoding: isWindows ? 'windows-1252' : 'utf-8' });
  for await (const text of pipeline(all, decoder, () => undefined))
    yield Buffer.from(isWindows ? text.replace(GARBLED, UNDECODED) : text);
}
