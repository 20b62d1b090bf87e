import type { UserError } from '../errors.ts';
import type { ViewChoice } from '../fields/gene-views.ts';
import type { RowStatus } from '../store/batches/job.ts';
import type { Found } from '../store/finding/answers.ts';
import type { Variant } from '../variant/variant.ts';
import type { Query } from './query.ts';

const UNSUPPORTED_CODES = new Set(['unsupported_variant', 'reference_needed']);

/** One row of a result. Each stage of the annotator fills in its part. */
export class Row {
  readonly query: Query;
  status: RowStatus = 'not_found';
  note = '';
  /** The variant to look for, with both alleles written out and on the store's assembly, but not normalised. */
  asked: Variant | undefined;
  isLifted = false;
  /** The normalised variant that the row is about. */
  variant: Variant | undefined;
  /** Its values, stored or predicted. */
  answer: Found | undefined;
  /** Set where the query names a transcript, on which it is then answered. */
  choice: ViewChoice | undefined;
  /** Whether its REF is known to be the reference's, so that nothing more needs to be checked. */
  isConfirmed = false;
  /** Whether the reference allows a prediction. */
  isPredictable = false;
  /** For a table that does not say which allele is the REF, the same row with the alleles the other way round. */
  swapped: Row | undefined;
  effectAlleleIs: 'ref' | 'alt' | undefined;
  /** The rows of an rsID on the same line. They follow this row, unless it is one of them. */
  labelRows: readonly Row[] | undefined;
  /** The query names no variant that a store could hold, such as a symbolic allele or one on a scaffold. */
  isOutOfScope = false;
  /** It was refused, and its position is not of the store's assembly. */
  isOnOtherAssembly = false;

  constructor(query: Query, asked?: Variant) {
    this.query = query;
    this.asked = asked;
  }

  refuse({ code, message }: UserError): this {
    this.status = UNSUPPORTED_CODES.has(code) ? 'unsupported' : 'invalid';
    this.asked = undefined;
    return this.withNote(message);
  }

  withNote(note: string): this {
    this.note = note;
    return this;
  }

  withEffectAllele(allele: 'ref' | 'alt', caveat = ''): this {
    this.effectAlleleIs = allele;
    return this.withNote(`the effect allele is ${allele.toUpperCase()}${caveat}`);
  }
}
