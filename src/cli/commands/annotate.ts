import { Annotator } from '../../annotate/annotator.ts';
import { type Assemblies, assembliesFor } from '../../annotate/readers/assemblies.ts';
import { readQueries } from '../../annotate/readers/read-queries.ts';
import type { KeptColumns } from '../../annotate/readers/table-queries.ts';
import { resultText } from '../../annotate/result.ts';
import { requireRoomForFile } from '../../annotate/row-limit.ts';
import { QUERIES_PER_STEP } from '../../annotate/steps.ts';
import { reasonReport, verdictReport } from '../../annotate/tally.ts';
import { annotatedVcf } from '../../annotate/vcf-result.ts';
import { formatCount, UserError } from '../../errors.ts';
import { REPORT } from '../../fields/columns/columns.ts';
import { FIELD } from '../../fields/fields.ts';
import { parseTerm } from '../../filter/parser.ts';
import { decompress } from '../../formats/input/gzip.ts';
import type { Input } from '../../formats/input/input.ts';
import { openText } from '../../formats/input/lines.ts';
import { isUrl, openInput, shownUrl } from '../../formats/input/open-input.ts';
import type { Bytes } from '../../formats/input/peek.ts';
import { Rewindable } from '../../formats/input/rewindable.ts';
import { type FormatName, outputFormat } from '../../formats/output/output-formats.ts';
import { shownCommand } from '../../formats/output/provenance.ts';
import { isVcf as isVcfText, openVcf } from '../../formats/vcf/vcf.ts';
import { tuneForStreaming } from '../../v8-tuning.ts';
import type { Assembly } from '../../variant/chromosomes.ts';
import { type ChoiceFlags, fieldsOf, filterOf, panelOf } from '../choice.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import { formatOfOutput, OutputError, writeOutput } from '../output.ts';
import { Progress } from '../progress.ts';
import { inputStats, isSameFile } from '../same-file.ts';
import { type SampleFlags, samplesOf } from '../sample-flags.ts';
import { describeFailure, say } from '../terminal.ts';
import { withLoadedStore } from '../with-store.ts';

export interface AnnotateFlags extends ChoiceFlags, SampleFlags {
  readonly format?: FormatName;
  readonly output?: string;
  readonly predict?: boolean;
  readonly keepColumns?: boolean;
  readonly dropUntested?: boolean;
  readonly assembly?: Assembly;
  readonly coordinateSystem: '0-base' | '1-base';
}

/** The other assembly than the store's, where a file's first variants are stated to be of it. */
async function statedAssembly(bytes: Bytes, assemblies: Assemblies): Promise<Assembly | undefined> {
  try {
    for await (const queries of readQueries(bytes, assemblies))
      if (queries.length > 0) return queries.find(({ assembly }) => assembly)?.assembly;
  } catch {
    // The file is read again, and its faults are told of then.
  }
  return undefined;
}

/** The names of a VCF's samples. Any other kind of file gives nothing. */
async function sampleNames(bytes: Bytes): Promise<readonly string[] | undefined> {
  const text = await openText(await decompress(bytes));
  return isVcfText(text) ? (await openVcf(text, () => undefined)).header.samples : undefined;
}

function testsFilterStatus({ filter = [], any = [] }: ChoiceFlags): boolean {
  return [...filter, ...any].flat().some((test) => parseTerm(test).field === FIELD.filter_status.name);
}

export async function annotate(path: string, flags: AnnotateFlags): Promise<ExitStatus> {
  tuneForStreaming();
  if (flags.output && isSameFile(path, flags.output))
    throw new UserError('refused', 'the output would overwrite the input');
  const input = await openInput(path).catch((error: unknown) => {
    throw new UserError('unreadable_file', `${shownUrl(path)}: ${describeFailure(error)}`);
  });
  return annotateInput(path, input, flags).finally(() => input.close());
}

function annotateInput(path: string, input: Input, { output, ...flags }: AnnotateFlags): Promise<ExitStatus> {
  const format = formatOfOutput(flags.format, output);
  const isVcf = format === 'vcf';
  return withLoadedStore('asking', async (store) => {
    const assemblies = await assembliesFor(store, flags.assembly);
    const source = new Rewindable(input.bytes());
    // A BED file that shows no assembly is taken to be of the variants'.
    const assumed =
      flags.bed && assemblies.liftable ? await statedAssembly(source.bytes(), assemblies) : flags.assembly;
    const label = shownUrl(path);
    const names = await sampleNames(source.bytes()).catch((error: unknown) => {
      throw new UserError('unreadable_file', `${label}: ${describeFailure(error)}`);
    });
    if (testsFilterStatus(flags) && names)
      throw new UserError(
        'refused',
        "filter_status is that of the store's cohort, not of this VCF's calls. Test call.filter for those, or SOURCE.filter for a source's",
      );
    source.stopKeeping();
    const samples = await samplesOf(flags, names);
    const [filter, panel] = [
      await filterOf(store, flags, true, samples.columns),
      await panelOf(store, flags, [], assumed),
    ];
    const choice =
      filter || panel || samples.areChosen ? { filter, panel, dropsUntested: flags.dropUntested } : undefined;
    const defaultFields = isVcf ? [REPORT] : samples.areChosen ? samples.tableFields : undefined;
    const options = {
      predicts: flags.predict || isVcf,
      fields: fieldsOf(flags, format) ?? defaultFields,
      perGene: flags.perGene,
      isVcf: names !== undefined,
      samples,
      assembly: flags.assembly,
      command: shownCommand(process.argv.slice(2)),
      firstPosition: flags.coordinateSystem === '0-base' ? 0 : 1,
    } as const;
    const annotator = await Annotator.create(store, options, choice);
    const { tally } = annotator;
    const progress = new Progress(label);
    try {
      const canBeReadTwice = input.size !== undefined && !isUrl(path) && !/^\/dev\/(?:stdin|fd)/.test(path);
      if (!choice && canBeReadTwice) await requireRoomForFile(outputFormat(format), path, assemblies);
      let kept: KeptColumns | undefined;
      const onColumns = flags.keepColumns
        ? (columns: KeptColumns): void => {
            kept = columns;
          }
        : undefined;
      const onProgress = (done: number): void => progress.show(done, 'variants', input.fractionRead);
      const text = isVcf
        ? annotatedVcf(annotator, source.bytes(), assemblies, onProgress)
        : resultText(
            annotator,
            format,
            readQueries(source.bytes(), assemblies, { onColumns, samples: annotator.samples }),
            onProgress,
            {
              keptColumns: () => kept,
              queriesPerStep: QUERIES_PER_STEP.command,
            },
          );
      await writeOutput(output, text, inputStats(path));
    } catch (error) {
      // Whoever reads the output has seen enough, as `head` does.
      if ((error as NodeJS.ErrnoException).code === 'EPIPE') return EXIT.done;
      say(
        `vargate: ${error instanceof OutputError ? (output ?? 'standard output') : label}: ${describeFailure(error)}`,
      );
      return EXIT.failed;
    }
    const { counts, warnings } = await annotator.outcome();
    const tallies = Object.entries(counts).map(
      ([status, count]) => `${formatCount(count)} ${status.replace('_', ' ')}`,
    );
    say(`${label}: ${tallies.join(', ')}, in ${progress.seconds.toFixed(1)} s`);
    const report = [
      ...(choice ? verdictReport(tally, isVcf ? 'lines' : 'rows', Boolean(flags.dropUntested)) : []),
      ...(choice || isVcf ? reasonReport(tally) : []),
    ];
    for (const line of report) say(`  ${line}`);
    const unplaced = panel?.genes.filter(({ loci }) => loci.length === 0).map(({ name }) => name) ?? [];
    if (unplaced.length > 0)
      say(
        `Warning: Nothing that is loaded places ${unplaced.join(', ')}, so no variant was kept for ${unplaced.length > 1 ? 'them' : 'it'}.`,
      );
    if (tally.replacedKeys.size > 0)
      say(`Note: replaced the file's own INFO keys ${[...tally.replacedKeys].join(', ')}`);
    for (const warning of warnings) say(`Warning: ${warning}`);
    return counts.invalid > 0 ? EXIT.rowsRejected : EXIT.done;
  });
}
