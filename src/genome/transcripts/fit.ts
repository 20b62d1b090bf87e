import { formatCount } from '../../errors.ts';
import type { Region } from '../../variant/region.ts';
import { UNKNOWN_BASE } from '../reference.ts';
import type { TranscriptModel } from './model.ts';

const MOST_TRIED = 200;
const FEWEST_CODONS = 20;
/** TAA and TAG, as the forward strand shows them. A TGA may be selenocysteine, which not every file marks. */
const STOPS = { 1: ['TAA', 'TAG'], [-1]: ['TTA', 'CTA'] };

/** An even sample of the models that must be free of stops. The mitochondrion is the same in either assembly. */
export function modelsToTry(models: readonly TranscriptModel[]): TranscriptModel[] {
  const plain = models.filter(
    ({ coding, biotype, chromosome, differsFromGenome }) =>
      coding && !coding.shiftsFrame && biotype === 'protein_coding' && chromosome !== 'MT' && !differsFromGenome,
  );
  const step = Math.ceil(plain.length / MOST_TRIED);
  return plain.filter((_, at) => at % step === 0);
}

export function codingRegions({ chromosome, exons, coding }: TranscriptModel): Region[] {
  const [low, high] = coding?.bounds ?? [1, 0];
  return exons
    .map(([start, end]) => ({ chromosome, start: Math.max(start, low), end: Math.min(end, high) }))
    .filter(({ start, end }) => start <= end);
}

/** Tells whether transcripts and a reference are of one assembly, by the stops inside the CDSs. */
export class Fit {
  #tried = 0;
  readonly #misfits: string[] = [];

  try(model: TranscriptModel, basesOf: (region: Region) => string): void {
    const { strand, coding } = model;
    const bases = codingRegions(model).map(basesOf).join('');
    let known = 0;
    let stops = 0;
    for (let at = coding?.phase ?? 0; at + 3 < bases.length; at += 3) {
      const from = strand === 1 ? at : bases.length - at - 3;
      const codon = bases.slice(from, from + 3);
      known += Number(!codon.includes(UNKNOWN_BASE));
      stops += Number(STOPS[strand].includes(codon));
    }
    if (known < FEWEST_CODONS) return;
    this.#tried++;
    // The reference itself carries a nonsense allele of a few genes.
    if (stops > 1) this.#misfits.push(model.id);
  }

  /** What shows that they are not, if anything does. */
  get objection(): string | undefined {
    if (this.#misfits.length * 3 <= this.#tried) return undefined;
    return `${formatCount(this.#misfits.length)} of ${formatCount(this.#tried)} coding sequences tried have stop codons inside, such as ${this.#misfits[0]}`;
  }
}
