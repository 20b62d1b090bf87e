import { formatCount, UserError } from '../../errors.ts';
import { arePaired, type Genotypes } from '../../family/inheritance.ts';
import type { Family } from '../../family/pedigree.ts';

/** No gene is longer. Alleles that lie further apart under one name are in two copies of it. */
const LONGEST_GENE = 3_000_000;
/** Without a filter, a long gene has thousands of heterozygous alleles, and each would list half of the others. */
const MOST_PARTNERS = 100;
const AND_MORE = '…';

/** Where a line is in its file. */
export interface Extent {
  readonly contig: string;
  readonly start: number;
  readonly end: number;
}

/** An allele that passes the filters, and that every affected member of a family is heterozygous for. */
export interface Candidate {
  readonly id: string;
  readonly line: number;
  readonly family: Family;
  readonly genotypes: Genotypes;
  genes: readonly GeneCandidates[];
}

/** One family's candidates in one gene. */
interface GeneCandidates extends Extent {
  start: number;
  end: number;
  /** They are let go once all of them are written. */
  candidates: Candidate[];
  unwritten: number;
  /** One of them has been written, so a later one could no longer be its partner. */
  isClosed: boolean;
}

const isNear = (a: Extent, b: Extent): boolean =>
  a.contig === b.contig && a.start <= b.end + LONGEST_GENE && b.start <= a.end + LONGEST_GENE;

/** Pairs the candidates for compound heterozygotes within each gene, and holds only those of the genes being read. */
export class Pairing {
  readonly #byFamily = new Map<Family, Map<string, GeneCandidates[]>>();

  /** It refuses an unsorted file that comes back to a gene that has been written. */
  add(candidate: Candidate, genes: Iterable<string>, extent: Extent): void {
    const byGene = this.#byFamily.get(candidate.family) ?? new Map<string, GeneCandidates[]>();
    this.#byFamily.set(candidate.family, byGene);
    for (const name of genes) {
      const copies = byGene.get(name) ?? [];
      if (copies.length === 0) byGene.set(name, copies);
      let gene = copies.find((copy) => isNear(copy, extent));
      if (!gene) {
        gene = {
          contig: extent.contig,
          start: extent.start,
          end: extent.end,
          candidates: [],
          unwritten: 0,
          isClosed: false,
        };
        copies.push(gene);
      }
      if (gene.isClosed)
        throw new UserError(
          'refused',
          `line ${formatCount(candidate.line)} comes back to ${name} long after its other variants, so compound heterozygotes cannot be paired; sort the file, as with bcftools sort`,
        );
      gene.start = Math.min(gene.start, extent.start);
      gene.end = Math.max(gene.end, extent.end);
      gene.candidates.push(candidate);
      gene.unwritten++;
      candidate.genes = candidate.genes.concat(gene);
    }
  }

  /** Whether a sorted file, read up to here, can have no further partner for it. */
  isComplete({ genes }: Candidate, reached: Extent): boolean {
    return genes.every((gene) => gene.isClosed || !isNear(gene, reached));
  }

  /** The ids of a candidate's partners, in the file's order. It is asked once for each, and closes its genes to further candidates. */
  takePartners({ id, family, genotypes, genes }: Candidate): string[] {
    const partners = new Map<string, number>();
    for (const gene of genes) {
      for (const other of gene.candidates) {
        if (partners.size > MOST_PARTNERS) break;
        if (arePaired(family, genotypes, other.genotypes) && other.id !== id) partners.set(other.id, other.line);
      }
      gene.isClosed = true;
      if (--gene.unwritten === 0) gene.candidates = [];
    }
    const ids = [...partners.keys()];
    if (genes.length > 1) ids.sort((a, b) => (partners.get(a) as number) - (partners.get(b) as number));
    return ids.fill(AND_MORE, MOST_PARTNERS);
  }
}
