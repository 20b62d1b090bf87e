import { LRUCache } from 'lru-cache';
import type { Genome } from '../../genome/genome.ts';
import { agrees, type Reference, UNKNOWN_BASE } from '../../genome/reference.ts';
import type { Transcript } from '../../genome/transcripts/transcript.ts';
import { chromosomeLength } from '../../variant/chromosomes.ts';
import type { Region } from '../../variant/region.ts';
import type { Variant } from '../../variant/variant.ts';
import { type Change, canSlide, describe, isNamedWithin } from './change.ts';
import { effectOf, isInReach, touchesCodingExon } from './effect.ts';
import { codonMessengerOf, exonRegions, type Messenger, messengerOf } from './messenger.ts';
import { alongStrand, place } from './placement.ts';
import type { Prediction } from './prediction.ts';
import { REACH } from './terms.ts';

export type Chooser = (transcripts: Transcript[]) => Transcript[];

const FIRST_FLANK = 32;
const NOTHING_KNOWN: Prediction = {};

/** A variant whose REF the reference does not contradict. */
interface Placed {
  readonly index: number;
  readonly forward: Change;
  readonly reverse: Change;
  /** Where a transcript must lie to be affected. */
  readonly reach: Region;
  /** Of an SNV, the five bases that have its own in their middle. */
  readonly around: string | undefined;
}

/**
 * Reads what is needed to predict normalised variants. Each prediction is worked out when it is asked for, since a
 * variant may have hundreds of effects. Without transcripts, only insertions and deletions are looked at. `choose` may
 * narrow the transcripts in each variant's reach.
 */
export async function predictorOf(
  variants: readonly Variant[],
  genome: Genome,
  choose: Chooser = (transcripts) => transcripts,
): Promise<(index: number) => Prediction> {
  const predictions = variants.map(() => NOTHING_KNOWN);
  const known = (index: number): Prediction => predictions[index] as Prediction;
  const placed = await placeAll(variants, genome, predictions);
  if (genome.transcripts.isEmpty) {
    for (const one of placed) predictions[one.index] = { shiftedChange: shiftedChangeOf(one, genome) };
    return known;
  }
  if (placed.length === 0) return known;

  const transcriptsIn = await genome.transcripts.load(placed.map(({ reach }) => reach));
  const nearby = placed.map((one) =>
    choose(transcriptsIn(one.reach).filter((transcript) => isInReach(transcript, changeOn(transcript, one)))),
  );
  const translated = new Set<Transcript>();
  for (const [at, one] of placed.entries())
    for (const transcript of nearby[at] as Transcript[])
      if (touchesCodingExon(transcript, changeOn(transcript, one)) && !codonOf(transcript, one))
        translated.add(transcript);
  const wholeOf = await loadMessengers(translated, genome.reference);
  const messengerFor = (transcript: Transcript, one: Placed): Messenger | undefined =>
    touchesCodingExon(transcript, changeOn(transcript, one))
      ? (codonOf(transcript, one) ?? wholeOf(transcript))
      : undefined;

  const places = new Int32Array(variants.length).fill(-1);
  for (const [at, { index }] of placed.entries()) places[index] = at;
  return (index) => {
    const at = places[index] as number;
    if (at < 0) return known(index);
    const one = placed[at] as Placed;
    const effects = (nearby[at] as Transcript[]).map((transcript) =>
      effectOf(transcript, changeOn(transcript, one), messengerFor(transcript, one)),
    );
    return { shiftedChange: shiftedChangeOf(one, genome), effects };
  };
}

/** One prediction for each normalised variant, all held at once. */
export async function predictAll(...args: Parameters<typeof predictorOf>): Promise<Prediction[]> {
  const predictionAt = await predictorOf(...args);
  return args[0].map((_, index) => predictionAt(index));
}

/** Reads ever longer flanks until each repeat has ended. Mismatches go into `predictions`. */
async function placeAll(variants: readonly Variant[], genome: Genome, predictions: Prediction[]): Promise<Placed[]> {
  const { reference, transcripts, assembly } = genome;
  const placed: Placed[] = [];
  let pending: number[] = [];
  variants.forEach((variant, index) => {
    const isWanted = !transcripts.isEmpty || variant.ref.length !== variant.alt.length;
    if (isWanted && reference.covers(variant)) pending.push(index);
  });
  for (let flank = FIRST_FLANK; pending.length > 0; flank *= 8) {
    const regions = pending.map((index): Region => {
      const { chromosome, position, ref, alt } = variants[index] as Variant;
      const end = position + ref.length - 1;
      if (ref.length + alt.length === 2) return { chromosome, start: position - 2, end: position + 2 };
      const room = Math.max(0, chromosomeLength(chromosome, assembly) - end);
      return { chromosome, start: position, end: ref.length === alt.length ? end : end + Math.min(flank, room) };
    });
    const read = await reference.load(regions);
    pending = pending.filter((index, at) => {
      const variant = variants[index] as Variant;
      const { chromosome, ref, alt } = variant;
      const loaded = read(regions[at] as Region);
      const around = ref.length + alt.length === 2 ? loaded : undefined;
      const bases = around?.charAt(2) ?? loaded;
      if (!agrees(ref, bases.slice(0, ref.length))) {
        predictions[index] = { mismatch: bases.slice(0, ref.length) };
        return false;
      }
      const placement = place(variant, bases, bases.length < ref.length + flank);
      if (!placement) return true;
      const { leftmost, slide } = placement;
      const reach = { chromosome, start: Math.max(1, leftmost.start - REACH), end: leftmost.end + slide + REACH };
      placed.push({ index, forward: alongStrand(placement, 1), reverse: alongStrand(placement, -1), reach, around });
      return false;
    });
  }
  return placed;
}

const codonOf = (transcript: Transcript, { forward, around }: Placed): Messenger | undefined =>
  around === undefined ? undefined : codonMessengerOf(transcript, forward.start, around);

function changeOn({ model }: Transcript, { forward, reverse }: Placed): Change {
  return model.strand === 1 ? forward : reverse;
}

function shiftedChangeOf({ forward, reverse, reach }: Placed, { assembly }: Genome): string | undefined {
  if (!canSlide(forward)) return undefined;
  // Unless the repeat's left end is known too, an insertion could be a duplication.
  const isKindKnown = reverse.isCertain || forward.isDuplication || forward.inserted === '';
  const isInside = isNamedWithin(forward, 1, chromosomeLength(reach.chromosome, assembly));
  return forward.isCertain && isKindKnown && isInside ? describe(forward, String) : undefined;
}

const MESSENGERS = new WeakMap<Reference, LRUCache<Transcript, Messenger>>();
/** Some hundred messengers. If more were kept, those of an exome would outlive V8's cheap collections. */
const BASES_KEPT = 2 ** 19;

/** Reads the transcripts' bases. Each messenger is made when it is asked for. */
async function loadMessengers(
  transcripts: ReadonlySet<Transcript>,
  reference: Reference,
): Promise<(transcript: Transcript) => Messenger> {
  const cache =
    MESSENGERS.get(reference) ??
    new LRUCache<Transcript, Messenger>({ maxSize: BASES_KEPT, sizeCalculation: ({ bases }) => bases.length });
  MESSENGERS.set(reference, cache);
  const held = new Map<Transcript, Messenger>();
  const regions: Region[] = [];
  for (const transcript of transcripts) {
    const messenger = cache.get(transcript);
    if (messenger) held.set(transcript, messenger);
    else for (const region of exonRegions(transcript)) regions.push(region);
  }
  const read = await reference.load(regions);
  return (transcript) => {
    let messenger = held.get(transcript) ?? cache.get(transcript);
    if (messenger) return messenger;
    messenger = messengerOf(transcript, read);
    // Bases that are unknown now may be loaded later.
    if (messenger.bases.includes(UNKNOWN_BASE)) held.set(transcript, messenger);
    else cache.set(transcript, messenger);
    return messenger;
  };
}
