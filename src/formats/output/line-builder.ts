import { POWERS_OF_TEN } from '../../fields/decimal.ts';

const [MINUS, POINT, ZERO] = [45, 46, 48];
const LONGEST_NUMBER = 48;
/** Up to this length, copying by hand beats a call into Buffer. */
const SHORT_TEXT = 24;
const LONG_COPY = 256;
/** Beyond this, taking new memory beats copying the lines out of the old. */
const MOST_BYTES_COPIED = 2 ** 17;
const HIGHEST_SCALE = POWERS_OF_TEN.length - 1;
/** No two decimals of this many digits are the same double. */
const SURE_DIGITS = 15;
const SURE_LIMIT = 10 ** SURE_DIGITS;
/** The four digits of each number under 10,000, as one word. Writing a word costs what writing a byte does. */
const QUADS = new Uint32Array(10_000).map(
  (_, value) =>
    0x30303030 +
    (Math.floor(value / 1_000) |
      ((Math.floor(value / 100) % 10) << 8) |
      ((Math.floor(value / 10) % 10) << 16) |
      ((value % 10) << 24)),
);
/** A word may be written, or read, this far past the end of what is meant. */
const OVERRUN = 3;

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A text's bytes, in a form that `copy` takes. */
export function wordsOf(text: string): DataView {
  return viewOf(Buffer.from(text + ' '.repeat(OVERRUN)));
}

/** Eight bytes go as one double. That keeps their bits, since no eight bytes of UTF-8 spell a NaN. */
export function copyWords(target: DataView, shift: number, source: DataView, from: number, to: number): void {
  const last = to - 8;
  if (last < from) {
    for (let at = from; at < to; at += 4) target.setInt32(at + shift, source.getInt32(at, true), true);
    return;
  }
  for (let at = from; at < last; at += 8) target.setFloat64(at + shift, source.getFloat64(at, true), true);
  target.setFloat64(last + shift, source.getFloat64(last, true), true);
}

function countDigits(value: number): number {
  if (value < 10_000) return value < 100 ? (value < 10 ? 1 : 2) : value < 1_000 ? 3 : 4;
  let count = 5;
  while (value >= (POWERS_OF_TEN[count] as number)) count++;
  return count;
}

/** Writes exactly `count` digits, with zeros in front, and gives their end. */
function writeDigits(words: DataView, start: number, value: number, count: number): number {
  if (count <= 4) {
    words.setUint32(start, (QUADS[value] as number) >>> (32 - 8 * count), true);
    return start + count;
  }
  const high = Math.floor(value / 10_000);
  const at = writeDigits(words, start, high, count - 4);
  words.setUint32(at, QUADS[value - high * 10_000] as number, true);
  return at + 4;
}

/** Builds lines in bytes, since making a string for each number would be most of the cost of a wide file. */
export class LineBuilder {
  protected buffer = Buffer.allocUnsafe(4_096);
  protected words = viewOf(this.buffer);
  protected end = 0;

  get length(): number {
    return this.end;
  }

  /** Takes back what was added since it had this length. */
  cutTo(length: number): void {
    this.end = length;
  }

  character(code: number): void {
    this.reserve(1)[this.end++] = code;
  }

  text(text: string): void {
    const bytes = this.reserve(text.length * 3);
    let index = 0;
    if (text.length <= SHORT_TEXT) {
      for (; index < text.length && text.charCodeAt(index) < 128; index++)
        bytes[this.end + index] = text.charCodeAt(index);
    }
    this.end += index === text.length ? index : bytes.write(text, this.end);
  }

  bytes(source: Uint8Array): void {
    this.reserve(source.length).set(source, this.end);
    this.end += source.length;
  }

  /** `source` is UTF-8, with room after it as `wordsOf` leaves. */
  copy(source: DataView, from: number, to: number): void {
    const bytes = this.reserve(to - from + OVERRUN);
    const shift = this.end - from;
    if (to - from > LONG_COPY) bytes.set(new Uint8Array(source.buffer, source.byteOffset + from, to - from), this.end);
    else copyWords(this.words, shift, source, from, to);
    this.end = to + shift;
  }

  /** Adds again what it holds between two of its earlier lengths. */
  repeat(from: number, to: number): void {
    this.copy(this.words, from, to);
  }

  /** Adds nothing, and returns false, if any character is special or not ASCII. */
  textUnless(isSpecial: Uint8Array, text: string): boolean {
    const bytes = this.reserve(text.length);
    let end = this.end;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 127 || isSpecial[code]) return false;
      bytes[end++] = code;
    }
    this.end = end;
    return true;
  }

  /** A whole number from 0 up to 2^31. */
  count(value: number): void {
    this.reserve(LONGEST_NUMBER);
    this.end = writeDigits(this.words, this.end, value, countDigits(value));
  }

  /** The shortest digits that read back as the same number. */
  number(value: number): void {
    if (value >= 0 && (value | 0) === value) this.count(value | 0);
    else this.#anyNumber(value);
  }

  #anyNumber(value: number): void {
    const magnitude = Math.abs(value);
    const places = Number.isInteger(value) ? 0 : SURE_DIGITS - 1 - Math.floor(Math.log10(magnitude));
    const scale = Math.max(0, Math.min(HIGHEST_SCALE, places));
    const power = POWERS_OF_TEN[scale] as number;
    const digits = Math.round(magnitude * power);
    if (digits >= SURE_LIMIT || digits / power !== magnitude) {
      this.text(String(value));
      return;
    }
    this.decimal(value < 0, digits, scale);
    if (scale > 0) while (this.buffer[this.end - 1] === ZERO) this.end--;
  }

  /** digits / 10^scale, with up to 15 digits. */
  decimal(isNegative: boolean, digits: number, scale: number): void {
    const bytes = this.reserve(LONGEST_NUMBER);
    let at = this.end;
    if (isNegative) bytes[at++] = MINUS;
    const power = POWERS_OF_TEN[scale] as number;
    const whole = scale === 0 ? digits : digits < power ? 0 : Math.floor(digits / power);
    at = writeDigits(this.words, at, whole, countDigits(whole));
    if (scale > 0) {
      bytes[at] = POINT;
      at = writeDigits(this.words, at + 1, digits - whole * power, scale);
    }
    this.end = at;
  }

  /** The lines so far. The builder is empty afterwards. */
  take(): Buffer {
    const lines = this.buffer.subarray(0, this.end);
    this.end = 0;
    if (lines.length < MOST_BYTES_COPIED) return Buffer.from(lines);
    this.buffer = Buffer.allocUnsafeSlow(Math.ceil(lines.length * 1.2));
    this.words = viewOf(this.buffer);
    return lines;
  }

  protected reserve(size: number): Buffer {
    if (this.end + size > this.buffer.length) this.#grow(size);
    return this.buffer;
  }

  #grow(size: number): void {
    this.buffer = Buffer.concat([this.buffer], (this.end + size) * 2);
    this.words = viewOf(this.buffer);
  }
}
