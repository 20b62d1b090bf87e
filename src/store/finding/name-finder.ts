import { LRUCache } from 'lru-cache';
import { claimsOf } from '../../consequence/derive.ts';
import { THREE_LETTERS, UNKNOWN_RESIDUE } from '../../consequence/predictor/amino-acids.ts';
import { quote, UserError } from '../../errors.ts';
import { inGravestOf, type ViewChoice, viewOf } from '../../fields/gene-views.ts';
import { geneKey } from '../../genome/genes.ts';
import type { Genome } from '../../genome/genome.ts';
import { normalise } from '../../genome/normalise.ts';
import { type Choice, chooseTranscript, otherVersion, type SymbolOf } from '../../hgvs/choosing.ts';
import { type Meant, meantBy } from '../../hgvs/meant.ts';
import { type Name, type ProteinName, parseTranscriptName, wrongName } from '../../hgvs/name.ts';
import { rangeOf } from '../../hgvs/placing.ts';
import { describes } from '../../hgvs/protein-change.ts';
import { Protein } from '../../hgvs/residues.ts';
import { proteinChangesOf, resolveName } from '../../hgvs/resolve.ts';
import { compareVariants, formatVariant, MAX_ALLELE_LENGTH, type Variant } from '../../variant/variant.ts';
import { Selection } from '../documents/selection.ts';
import { findGene } from '../genes/genes.ts';
import type { Store } from '../store.ts';
import { LoadedNames } from './loaded-names.ts';
import { variantsAtResidue } from './residue.ts';

export interface NameMatch {
  readonly variant: Variant;
  /** Its gene, transcript and names. */
  readonly label: string;
  /** Why it is only a suggestion. */
  readonly objection?: UserError | undefined;
}

const SYMBOLS_KEPT = 10_000;
const SHOWN_ACCESSIONS = 5;

/** Finds what c., n. and p. names mean: by the transcript's model, or else among the names that files gave. */
export class NameFinder {
  readonly #store: Store;
  readonly #signal: AbortSignal | undefined;
  readonly #loaded: LoadedNames;
  readonly #symbols = new LRUCache<string, Promise<string | undefined>>({
    max: SYMBOLS_KEPT,
    memoMethod: async (name) => (await findGene(this.#store, name))?.name,
  });
  readonly #symbolOf: SymbolOf = (name) => this.#symbols.memo(name);

  constructor(store: Store, signal?: AbortSignal) {
    this.#store = store;
    this.#signal = signal;
    this.#loaded = new LoadedNames(store, this.#symbolOf, signal);
  }

  /** The one variant that a name means as an id. */
  async variantOf(text: string): Promise<Variant> {
    const matches = await this.matches(parseTranscriptName(text));
    const { variant, objection } = matches[0] as NameMatch;
    if (objection) throw objection;
    if (matches.length === 1) return variant;
    const ids = matches.map((match) => formatVariant(match.variant));
    throw new UserError('unsupported_variant', `the loaded files give the name ${quote(text)} to ${ids.join(' and ')}`);
  }

  /** How the variant of a name is to be seen: on the name's transcript, or where that has no model, in its gene. */
  async choiceOf(text: string, variant: Variant): Promise<ViewChoice | undefined> {
    const name = parseTranscriptName(text);
    const genome = await this.#store.genome();
    const model = (await chooseTranscript(name, genome, this.#symbolOf))?.transcript.model;
    const effects = model ? await this.#store.predictor.effects(await normalise(variant, genome.reference)) : [];
    const own = effects.filter(({ transcript }) => transcript.model.id === model?.id);
    const [claim] = claimsOf(variant, own);
    const view = model && claim && viewOf(model.gene, claim.values);
    if (view) return () => view;
    const gene = model?.gene ?? (await meantBy(name, await genome.transcripts.mane(), this.#symbolOf))?.gene;
    return gene === undefined ? undefined : inGravestOf(new Set([geneKey(gene)]));
  }

  /** How many bases of the chromosome a name spans, without reading them. It is 0 for one that cannot be placed. */
  async lengthOf(text: string): Promise<number> {
    try {
      const name = parseTranscriptName(text);
      const choice = await chooseTranscript(name, await this.#store.genome(), this.#symbolOf);
      const length = choice ? rangeOf(name, choice.transcript).length : 0;
      return length > MAX_ALLELE_LENGTH ? 0 : length;
    } catch (error) {
      if (!(error instanceof UserError) || error.code === 'store_unavailable') throw error;
      return 0;
    }
  }

  /** At least one match, or else it throws the reason. Suggestions come only where there is nothing better. */
  async matches(name: Name): Promise<NameMatch[]> {
    const genome = await this.#store.genome();
    const choice = await chooseTranscript(name, genome, this.#symbolOf);
    if (!choice) {
      const meant = await meantBy(name, await genome.transcripts.mane(), this.#symbolOf);
      if (!meant) throw await this.#withoutSelect(name.sequence, genome);
      const reason = `no model of ${meant.accessions.join(' or ')} is loaded, and no stored variant has the name ${quote(name.text)} on it`;
      return this.#amongLoaded(
        name,
        meant,
        new UserError(
          'unsupported_variant',
          `${reason}; import transcripts and a reference, or give the genomic change`,
        ),
      );
    }
    const objection = choice.isOtherVersion ? otherVersion(name, choice.accession) : undefined;
    try {
      return (await this.#onModel(name, choice, genome)).map((match) => ({ ...match, objection }));
    } catch (error) {
      if (!(error instanceof UserError) || error.code === 'store_unavailable') throw error;
      if (objection || error.code !== 'reference_needed') throw objection ?? error;
      const { gene, id, twin } = choice.transcript.model;
      return this.#amongLoaded(name, { gene, accessions: twin ? [id, twin.id] : [id], isVersioned: true }, error);
    }
  }

  async #onModel(name: Name, choice: Choice, genome: Genome): Promise<NameMatch[]> {
    if (!name.change) return this.#byProtein(name, choice, genome);
    const variant = await resolveName(name, choice.transcript, genome);
    return [{ variant, label: `${choice.transcript.model.gene} ${choice.accession}:${name.change.text}` }];
  }

  async #byProtein(name: ProteinName, { transcript, accession }: Choice, genome: Genome): Promise<NameMatch[]> {
    const { residue, text } = name.protein;
    const protein = await Protein.of(transcript, genome.reference);
    if (!protein) throw wrongName(name, `is a protein name, and ${accession} has no coding sequence`);
    if (!residue) throw wrongName(name, 'names no residue');
    const acid = protein.acidAt(residue.number);
    if (!acid) throw wrongName(name, `is past the end of the protein of ${accession}`);
    if (acid === UNKNOWN_RESIDUE) {
      throw new UserError(
        'reference_needed',
        `residue ${residue.number} of ${accession} is unknown: the reference is not loaded there, or its codon is incomplete`,
      );
    }
    if (acid !== residue.acid)
      throw wrongName(
        name,
        `states another amino acid: residue ${residue.number} of ${accession} is ${THREE_LETTERS[acid]}`,
      );
    const changes = await variantsAtResidue(this.#store, transcript, residue.number, Selection.FLAGS, this.#signal);
    const matches = changes
      .filter(({ effect }) => proteinChangesOf(effect).some((actual) => describes(name.protein, actual)))
      .map(({ record, effect }) => ({
        variant: record.variant,
        label: `${transcript.model.gene} ${transcript.model.id}:${effect.hgvsc} ${effect.hgvsp}`,
      }));
    if (matches.length > 0) return matches;
    throw new UserError('variant_not_found', `no stored variant has ${quote(text)} on ${accession}`);
  }

  async #amongLoaded(name: Name, meant: Meant, ifNone: UserError): Promise<NameMatch[]> {
    const found = await this.#loaded.matching(name, meant);
    if (found.length === 0) throw ifNone;
    const exact = found.filter(({ isOtherVersion }) => !isOtherVersion);
    const byVariant = new Map((exact.length > 0 ? exact : found).map((each) => [formatVariant(each.variant), each]));
    return [...byVariant.values()]
      .sort((a, b) => compareVariants(a.variant, b.variant))
      .map(({ variant, accession, text, isOtherVersion }) => ({
        variant,
        label: `${meant.gene} ${accession}:${text}`,
        objection: isOtherVersion ? otherVersion(name, accession) : undefined,
      }));
  }

  /** The error for a gene whose MANE Select is unknown. It offers the transcripts that could be named. */
  async #withoutSelect(name: string, { transcripts }: Genome): Promise<UserError> {
    const gene = await this.#symbolOf(name);
    const models = await transcripts.ofGene(gene ?? name);
    if (!gene && models.length === 0)
      return new UserError('unsupported_variant', `${quote(name)} is no loaded gene or transcript`);
    const known =
      gene && models.length === 0
        ? (await this.#loaded.accessionsOf(gene)).map((accession) => `${accession}(${gene})`)
        : models.map(({ model }) => model.id);
    const examples = known.length > 0 ? `, such as ${known.slice(0, SHOWN_ACCESSIONS).join(', ')}` : '';
    return new UserError(
      'unsupported_variant',
      `a gene means its MANE Select transcript, and nothing loaded says which that is for ${gene ?? name}; import MANE's table, or name the transcript${examples}`,
    );
  }
}
