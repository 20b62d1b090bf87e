import { UserError } from '../../../errors.ts';
import { FIELD } from '../../../fields/fields.ts';
import { requireDecoded } from '../../../formats/input/decode.ts';
import type { TextFile } from '../../../formats/input/lines.ts';
import { isMissing, refuseDateAsGene } from '../../../formats/tables/cells.ts';
import { findColumn, findHeader, readRows, type TableHeader } from '../../../formats/tables/table.ts';
import { Skip, skipContig } from '../../../formats/variant-cells.ts';
import { geneIdsIn } from '../../../genome/constraint.ts';
import type { GeneListing } from '../../../genome/gene-index.ts';
import type { ManePair, TranscriptModel } from '../../../genome/transcripts/model.ts';
import { type Assembly, chromosomeOfContig } from '../../../variant/chromosomes.ts';
import { isScaffold } from '../../../variant/contigs.ts';
import type { Region } from '../../../variant/region.ts';
import { parsePosition } from '../../../variant/variant.ts';
import { cellValue } from '../cell-values.ts';
import { outcomeOf, type RowOutcome } from '../variant-file.ts';
import { CONSTRAINT_TELLTALES, constraintIn } from './constraint-table.ts';

export interface GeneRow extends RowOutcome {
  readonly gene?: GeneListing;
  /** A whole model. It gives its gene no span: `gene` does that. */
  readonly transcript?: TranscriptModel;
  /** The symbol of a gene that was skipped, since it lies on a patch or an alternate contig. */
  readonly onPatch?: string | undefined;
  /** The line went into a transcript that another row gives. */
  readonly isPart?: true;
}

export interface GeneFile {
  readonly format: string;
  readonly kind: 'genes' | 'aliases' | 'constraint';
  readonly source: string;
  readonly assembly?: Assembly | undefined;
  readonly rows: AsyncIterable<GeneRow[]> | Iterable<GeneRow[]>;
}

function readGeneRow(line: number, text: string, read: () => GeneListing): GeneRow {
  try {
    const gene = read();
    requireDecoded(text);
    return { line, text, skips: [], gene };
  } catch (error) {
    return outcomeOf(line, text, error);
  }
}

export function locusOf(contig: string, startText: string, endText: string): Region {
  const chromosome = chromosomeOfContig(contig);
  if (!chromosome) throw skipContig(contig);
  const start = parsePosition(startText);
  const end = parsePosition(endText);
  if (start > end) throw new UserError('unreadable_file', 'the feature starts after its end');
  return { chromosome, start, end };
}

type Cell = (...keys: string[]) => string;

function symbolOf(cell: string): string {
  refuseDateAsGene(cell);
  const symbol = cellValue({ ...FIELD.genecode_comprehensive_info, name: 'symbol' }, cell, '.');
  if (symbol === undefined) throw new UserError('unreadable_file', 'the symbol is empty');
  return String(symbol);
}

function aliasesIn(...cells: string[]): string[] {
  return cells
    .flatMap((cell) => cell.split(/[|,]/).map((alias) => alias.trim()))
    .filter((alias) => alias !== '-' && !isMissing(alias));
}

function manePairIn(cell: Cell): ManePair[] | undefined {
  const accession = (key: string): string | undefined => /^[A-Z_]+\d+(?:\.\d+)?$/.exec(cell(key))?.[0];
  const ensembl = accession('ensemblnuc');
  const refseq = accession('refseqnuc');
  if (!ensembl || !refseq) return undefined;
  return [
    {
      status: /clinical/i.test(cell('manestatus')) ? 'plus_clinical' : 'select',
      ensembl: { id: ensembl, protein: accession('ensemblprot') },
      refseq: { id: refseq, protein: accession('refseqprot') },
    },
  ];
}

interface GeneTable extends Omit<GeneFile, 'rows'> {
  /** The header has one key of each list. */
  readonly telltales: readonly (readonly string[])[];
  /** The symbol, if the row puts its gene on a patch. */
  readonly onPatch?: (cell: Cell) => string | undefined;
  readonly read: (cell: Cell, has: (key: string) => boolean) => GeneListing;
}

const HGNC_SYMBOL = ['symbol', 'approvedsymbol'];
const HGNC_ALIASES = ['aliassymbol', 'aliassymbols'];
const HGNC_FORMER = ['prevsymbol', 'previoussymbols', 'previoussymbol'];

const TABLES: readonly GeneTable[] = [
  {
    format: 'MANE summary',
    kind: 'genes',
    source: 'mane',
    assembly: 'GRCh38',
    telltales: [['symbol'], ['grch38chr'], ['chrstart'], ['chrend']],
    onPatch: (cell) => (isScaffold(cell('grch38chr')) ? cell('symbol') : undefined),
    read: (cell) => ({
      name: symbolOf(cell('symbol')),
      loci: [locusOf(cell('grch38chr'), cell('chrstart'), cell('chrend'))],
      aliases: [],
      transcripts: `${cell('ensemblnuc')} ${cell('refseqnuc')}`.match(/\b[A-Z_]+\d+/g)?.slice(),
      mane: manePairIn(cell),
      ids: geneIdsIn(cell('ncbigeneid'), cell('ensemblgene')),
    }),
  },
  {
    format: 'NCBI gene_info',
    kind: 'aliases',
    source: 'gene-info',
    telltales: [['taxid'], ['symbol'], ['synonyms']],
    read: (cell) => {
      if (Number(cell('taxid')) !== 9606) throw new Skip('not a human gene');
      return {
        name: symbolOf(cell('symbol')),
        loci: [],
        aliases: aliasesIn(cell('synonyms')),
        ids: geneIdsIn(cell('geneid'), cell('dbxrefs')),
      };
    },
  },
  {
    format: 'HGNC table',
    kind: 'aliases',
    source: 'hgnc',
    telltales: [HGNC_SYMBOL, [...HGNC_ALIASES, ...HGNC_FORMER]],
    read: (cell) => {
      if (/withdrawn/i.test(cell('status'))) throw new Skip('withdrawn');
      return {
        name: symbolOf(cell(...HGNC_SYMBOL)),
        loci: [],
        aliases: aliasesIn(cell(...HGNC_ALIASES), cell(...HGNC_FORMER)),
        ids: geneIdsIn(cell('entrezid', 'ncbigeneid'), cell('ensemblgeneid')),
      };
    },
  },
  {
    format: 'gnomAD constraint table',
    kind: 'constraint',
    source: 'gnomad-constraint',
    telltales: CONSTRAINT_TELLTALES,
    read: (cell, has) => {
      const constraint = constraintIn(cell, has);
      const symbol = cell('gene');
      const ids = geneIdsIn(cell('geneid'));
      if (isMissing(symbol) && ids.length === 0) throw new Skip('neither a symbol nor a gene id');
      return { name: isMissing(symbol) ? '' : symbolOf(symbol), loci: [], aliases: [], ids, constraint };
    },
  },
];

async function* geneRows(file: TextFile, header: TableHeader, table: GeneTable): AsyncGenerator<GeneRow[]> {
  const indexes = new Map<string, number>();
  const indexOf = (keys: string[]): number => {
    const index = indexes.get(keys.join()) ?? findColumn(header.names, keys);
    indexes.set(keys.join(), index);
    return index;
  };
  const has = (key: string): boolean => indexOf([key]) >= 0;
  for await (const rows of readRows(file, header)) {
    yield rows.map(({ line, text, cells, problem }) => {
      const cell: Cell = (...keys) => cells[indexOf(keys)]?.trim() ?? '';
      const row = readGeneRow(line, text, () => {
        if (problem) throw new UserError('unreadable_file', problem);
        return table.read(cell, has);
      });
      return row.skips.length > 0 ? { ...row, onPatch: table.onPatch?.(cell) } : row;
    });
  }
}

export function openGeneTable(file: TextFile): GeneFile | undefined {
  const tableOf = (names: readonly string[]): GeneTable | undefined =>
    TABLES.find(({ telltales }) => telltales.every((keys) => findColumn(names, keys) >= 0));
  const header = findHeader(file.head, (names) => tableOf(names) !== undefined);
  const table = header && tableOf(header.names);
  return header && table && { ...table, rows: geneRows(file, header, table) };
}
