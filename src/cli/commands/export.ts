import { CSQ_READS, sitesWithCsq } from '../../annotate/csq.ts';
import { provenanceOf } from '../../annotate/provenance.ts';
import { requireRoomForList } from '../../annotate/row-limit.ts';
import { warningsAbout } from '../../annotate/store-warnings.ts';
import { formatCount, UserError } from '../../errors.ts';
import type { Rows } from '../../fields/columns/column-batch.ts';
import { LIST_COLUMNS, pickColumns, REPORT } from '../../fields/columns/columns.ts';
import { CSQ } from '../../formats/output/csq.ts';
import { type FormatName, outputFormat } from '../../formats/output/output-formats.ts';
import { shownCommand } from '../../formats/output/provenance.ts';
import { namesIn } from '../../formats/panels/gene-list.ts';
import { GapFinder } from '../../store/coverage/gap-finder.ts';
import { tuneForStreaming } from '../../v8-tuning.ts';
import { parseChromosome } from '../../variant/chromosomes.ts';
import { parseRegion, type Region, wholeChromosome } from '../../variant/region.ts';
import { type ChoiceFlags, fieldsOf, filterOf, panelOf } from '../choice.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import { formatOfOutput, writeOutput } from '../output.ts';
import { Progress } from '../progress.ts';
import { say } from '../terminal.ts';
import { withLoadedStore } from '../with-store.ts';

export interface ExportFlags extends ChoiceFlags {
  readonly format?: FormatName;
  readonly output?: string;
  readonly chrNames?: boolean;
}

function regionOf(text: string): Region | undefined {
  const chromosome = parseChromosome(text);
  if (chromosome) return wholeChromosome(chromosome);
  return /:|[-_][\d,]+[-_][\d,]+$/.test(text) ? parseRegion(text) : undefined;
}

export function exportVariants(sets: readonly string[], { output, ...flags }: ExportFlags): Promise<ExitStatus> {
  const format = formatOfOutput(flags.format, output);
  if (flags.chrNames && format !== 'vcf') throw new UserError('refused', '--chr-names goes only with a VCF');
  // The list's own columns would not tell a variant's rows apart.
  const fields =
    fieldsOf(flags, format) ?? (flags.perGene ? [...LIST_COLUMNS.map(({ name }) => name), REPORT] : undefined);
  const hasCsq = fields?.includes(CSQ.name);
  const named = sets.map((text) => {
    const region = regionOf(text);
    return region ? { genes: [], regions: [region] } : { genes: namesIn(text), regions: [] };
  });
  tuneForStreaming();
  return withLoadedStore('maintenance', async (store) => {
    const meta = await store.meta();
    const columns = fields
      ? pickColumns(
          fields.filter((name) => name !== CSQ.name),
          meta,
          'cohort',
        )
      : LIST_COLUMNS;
    const [filter, panel] = [await filterOf(store, flags, false), await panelOf(store, flags, named)];
    const { write, reads = [] } = outputFormat(format);
    const variants = panel?.variants ?? store.everything();
    await requireRoomForList(outputFormat(format), variants, { filter });
    const progress = new Progress(output ?? 'export');
    let written = 0;
    async function* chosen(): AsyncGenerator<Rows> {
      const read = [...columns, ...reads, ...(hasCsq ? CSQ_READS : [])];
      for await (const rows of variants[flags.perGene ? 'rowsPerGene' : 'rows']({ filter }, read)) {
        written += rows.rows.length;
        progress.show(written, 'variants');
        yield hasCsq ? await sitesWithCsq(rows, await store.genome()) : rows;
      }
    }
    const about = { provenance: provenanceOf(meta, shownCommand(process.argv.slice(2))), hasChr: flags.chrNames };
    try {
      await writeOutput(output, write(hasCsq ? [...columns, CSQ] : columns, chosen(), about));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EPIPE') return EXIT.done;
      throw error;
    }
    say(`${formatCount(written)} ${flags.perGene ? 'rows' : 'variants'} written in ${progress.seconds.toFixed(1)} s`);
    const gaps = new GapFinder(store, meta);
    await gaps.noteSet(panel ?? { genes: [], regions: [] });
    for (const warning of [...warningsAbout(meta, await store.meta()), ...gaps.notices()]) say(`Warning: ${warning}`);
    return EXIT.done;
  });
}
