import { UNKNOWN_BASE } from '../../genome/reference.ts';
import type { CodingRegion, Interval, TranscriptModel } from '../../genome/transcripts/model.ts';
import type { Transcript } from '../../genome/transcripts/transcript.ts';
import { reverseComplement } from '../../variant/hgvs.ts';
import type { Region } from '../../variant/region.ts';
import {
  geneticCodeOf,
  SELENOCYSTEINE,
  STOP,
  startCodonsOf,
  translate,
  translateAt,
  UNKNOWN_RESIDUE,
  WEAK_START_CODONS,
} from './amino-acids.ts';

/** A coding transcript's spliced sequence and how it is read. Indexes count from 0. */
export interface Messenger {
  readonly bases: string;
  /** How many of the transcript's bases come before `bases`. The other indexes leave them out. */
  readonly skipped: number;
  readonly code: string;
  /** Where the codon of residue 0 starts: before the CDS, if the model has only a part of that codon. */
  readonly origin: number;
  /** The index after the CDS. */
  readonly codingEnd: number;
  /** A residue for each codon, whole or not, with the stop. */
  readonly protein: string;
  /** The number that names give residue 0. */
  readonly firstNumber: number;
  readonly hasStart: boolean;
  readonly startCodons: readonly string[];
  /** False where the genome lacks or adds bases, so that the model's codons are not the transcript's. */
  readonly isInFrame: boolean;
}

/** A mitochondrial transcript may end within its stop codon, which the poly-A tail completes. */
const POLY_A = 'AA';
const NO_CODONS: readonly string[] = [];

export function exonRegions({ model: { chromosome, exons } }: Transcript): Region[] {
  return exons.map(([start, end]) => ({ chromosome, start, end }));
}

function originOf({ coding, model }: Transcript): number {
  const { phase } = model.coding as CodingRegion;
  return (coding as Interval)[0] - 1 + (phase && phase - 3);
}

/** Ensembl's proteins give a partial first codon a residue, and RefSeq's do not. */
const firstNumberOf = ({ id, coding }: TranscriptModel): number => (coding?.phase && /^[NX]M_/.test(id) ? 0 : 1);

/** The first and last codons have rules of their own, which look further. */
const CODONS_AT_EACH_END = 2;

/**
 * Just the codon of an SNV, where that is all that its effect depends on. It spares an exome a tenth of its time.
 * `around` are the five bases of the forward strand that have the SNV's in their middle.
 */
export function codonMessengerOf(transcript: Transcript, position: number, around: string): Messenger | undefined {
  const { model } = transcript;
  const { chromosome, strand, coding, differsFromGenome } = model;
  const exon = transcript.exons[transcript.exonAtOrBefore(position)];
  if (!exon || !coding || differsFromGenome || coding.shiftsFrame || coding.selenocysteines) return undefined;
  const origin = originOf(transcript);
  const at = exon.before + (position - exon.first) * strand;
  const index = Math.floor((at - origin) / 3);
  const skipped = origin + 3 * index;
  const isInOneExon = skipped >= exon.before && skipped + 3 <= exon.before + exon.length;
  const isInside =
    index >= CODONS_AT_EACH_END && skipped + 3 * (1 + CODONS_AT_EACH_END) <= (transcript.coding as Interval)[1];
  if (!isInOneExon || !isInside) return undefined;
  const bases = (strand === 1 ? around : reverseComplement(around)).slice(2 + skipped - at, 5 + skipped - at);
  const code = geneticCodeOf(chromosome);
  const protein = translateAt(bases, 0, code);
  if (protein === STOP) return undefined;
  return {
    bases,
    skipped,
    code,
    origin: 0,
    codingEnd: 3,
    protein,
    firstNumber: firstNumberOf(model) + index,
    hasStart: false,
    startCodons: NO_CODONS,
    isInFrame: true,
  };
}

export function messengerOf(transcript: Transcript, read: (region: Region) => string): Messenger {
  const { chromosome, strand, differsFromGenome } = transcript.model;
  const { phase, lacksStart, lacksEnd, shiftsFrame, selenocysteines = [] } = transcript.model.coding as CodingRegion;
  const [first, codingEnd] = transcript.coding as Interval;
  const isMitochondrial = chromosome === 'MT';
  const forward = exonRegions(transcript).map(read).join('');
  const bases = (strand === 1 ? forward : reverseComplement(forward)) + (isMitochondrial && !lacksEnd ? POLY_A : '');
  const code = geneticCodeOf(chromosome);
  const origin = originOf(transcript);

  const residues = translate(bases, origin, codingEnd, code);
  if (phase > 0) residues.write(UNKNOWN_RESIDUE);
  const last = residues.length - 1;
  if (codingEnd === transcript.length && translateAt(bases, origin + last * 3, code) === STOP)
    residues.write(STOP, last);
  for (const position of selenocysteines) {
    const { base } = transcript.locate(position);
    const index = Math.floor((base - 1 - origin) / 3);
    if (bases.startsWith('TGA', origin + index * 3)) residues[index] = SELENOCYSTEINE.charCodeAt(0);
  }
  const opening = bases.slice(origin, origin + 3);
  const startCodons = startCodonsOf(chromosome);
  // Not every file marks a missing start. A weak start is believed only after a UTR, and any other codon is none.
  const isWeakStart = first > 1 && (WEAK_START_CODONS.includes(opening) || opening.includes(UNKNOWN_BASE));
  const hasStart = !lacksStart && phase === 0 && (startCodons.includes(opening) || isWeakStart);
  if (hasStart) residues.write('M');
  const protein = residues.toString('latin1');
  return {
    bases,
    skipped: 0,
    code,
    origin,
    codingEnd,
    protein,
    firstNumber: firstNumberOf(transcript.model),
    hasStart,
    startCodons: isWeakStart ? [...startCodons, opening] : startCodons,
    isInFrame: !shiftsFrame && (!differsFromGenome || protein.indexOf(STOP) === last),
  };
}
