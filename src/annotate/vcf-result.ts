import { prefetch } from '../concurrency/prefetch.ts';
import { UserError } from '../errors.ts';
import type { ColumnHead } from '../fields/columns/column.ts';
import { isUndecoded, UNDECODABLE } from '../formats/input/decode.ts';
import { decompress } from '../formats/input/gzip.ts';
import { openText } from '../formats/input/lines.ts';
import type { Bytes } from '../formats/input/peek.ts';
import { CSQ } from '../formats/output/csq.ts';
import type { Provenance } from '../formats/output/provenance.ts';
import type { Output } from '../formats/output/table-writers.ts';
import {
  asEarlierRun,
  BROKEN_OFF,
  COLUMN_LINE,
  infoColumns,
  infoDeclaration,
  provenanceLines,
  SYNTHETIC_LINE,
} from '../formats/output/vcf-writer.ts';
import { attribute, isVcf, openVcf, type VcfFile, type VcfHeader } from '../formats/vcf/vcf.ts';
import type { VcfRecords } from '../formats/vcf/vcf-record.ts';
import type { Annotator } from './annotator.ts';
import { linesWithCsq } from './csq.ts';
import type { Answered } from './lines.ts';
import { type Assemblies, assemblyBelow, requireSameAssembly } from './readers/assemblies.ts';
import { requireSameSamples, VcfQueries } from './readers/vcf-queries.ts';
import { type SiftedLines, Sifter } from './shortcuts/sifter.ts';
import { QUERIES_PER_STEP, STEPS_AHEAD } from './steps.ts';
import { AnnotatedLines, type VcfStep } from './vcf-lines.ts';

/** A genome's lines leave about one step's queries of so many. */
const LINES_SIFTED = 10_000;
const VERSION_LINE = /^##fileformat=\D*(\d\.\d)?/i;

async function openToAnnotate(bytes: Bytes, assemblies: Assemblies): Promise<VcfFile> {
  const text = await openText(await decompress(bytes));
  if (!text.head.some((line) => line.trim())) throw new UserError('no_variants', 'the file is empty');
  if (!isVcf(text))
    throw new UserError('unreadable_file', 'only a VCF can be given back as a VCF; choose another --format');
  const file = await openVcf(
    text,
    (first, later, line) => {
      requireSameAssembly(first, later, assemblies);
      requireSameSamples(first, later, line);
    },
    LINES_SIFTED,
  );
  assemblyBelow(file.header, assemblies);
  if (file.header.lines.some(isUndecoded)) throw new UserError('unreadable_file', `in the header, ${UNDECODABLE}`);
  return file;
}

type SearchedLines = SiftedLines & Pick<VcfStep, 'mayHaveOurKeys'>;

/** Cuts the lines that are left into steps. */
async function* stepsOf(sifted: AsyncIterable<SearchedLines>, reader: VcfQueries): AsyncGenerator<VcfStep> {
  for await (const { records, mayHaveOurKeys, left, finished } of sifted) {
    let at = 0;
    let written = 0;
    do {
      const step: VcfStep = { records, mayHaveOurKeys, indexes: [], between: finished && [], queries: [], ends: [] };
      for (; at < left.length && step.queries.length < QUERIES_PER_STEP.command; at++) {
        const index = left[at] as number;
        const record = records.at(index);
        for (const query of reader.needsRsid(record.line, index)
          ? reader.asWritten(record)
          : reader.withoutText(record))
          step.queries.push(query);
        step.indexes.push(index);
        step.ends.push(step.queries.length);
        if (!finished) continue;
        step.between?.push(finished.bytes.subarray(written, finished.cuts[at]));
        written = finished.cuts[at] as number;
      }
      if (finished && at === left.length) step.last = { all: finished.bytes, rest: finished.bytes.subarray(written) };
      yield step;
    } while (at < left.length);
  }
}

function headerText(
  { lines, samples }: VcfHeader,
  keys: readonly ColumnHead[],
  provenance: Provenance,
  replacedKeys: Set<string>,
): string {
  const kept = lines.slice(0, -1).filter((line) => {
    const key = line.startsWith('##INFO=') && attribute(line, 'ID');
    if (!key || !keys.some(({ name }) => name === key)) return line !== SYNTHETIC_LINE;
    replacedKeys.add(key);
    return false;
  });
  // Other readers take only a file that starts with its version, and names its columns exactly.
  const version = kept.map((line) => VERSION_LINE.exec(line)?.[1]).find(Boolean) ?? '4.2';
  const columns = [COLUMN_LINE, ...(samples.length > 0 ? ['FORMAT', ...samples] : [])].join('\t');
  const theirs = asEarlierRun(kept.filter((line) => !VERSION_LINE.test(line)));
  const ours = [...keys.map((key) => infoDeclaration(key, 'A')), ...provenanceLines(provenance)];
  return `${[`##fileformat=VCFv${version}`, ...theirs, ...ours, columns].join('\n')}\n`;
}

/** The same VCF, with the annotator's columns as INFO keys. */
export async function* annotatedVcf(
  annotator: Annotator,
  bytes: Bytes,
  assemblies: Assemblies,
  onProgress: (done: number) => void,
): Output {
  const file = await openToAnnotate(bytes, assemblies);
  const keys = infoColumns(annotator.columns);
  const { replacedKeys } = annotator.tally;
  yield headerText(file.header, keys, annotator.provenance, replacedKeys);
  const lines = new AnnotatedLines(keys, replacedKeys);
  const answer = async (step: VcfStep): Promise<VcfStep & Answered> => {
    const rows = await annotator.answer(step.queries);
    return { ...step, rows, batch: annotator.batchOf(rows) };
  };
  const reader = new VcfQueries(file.header, assemblies, annotator.samples);
  const sources = annotator.sifterSources;
  const sifter = sources && !reader.needsLifting && Sifter.canWrite(keys) && new Sifter(keys, reader, sources);
  let done = 0;
  const sift = async (records: VcfRecords): Promise<SearchedLines> => {
    // Such a line could not be given back as it was.
    const damaged = isUndecoded(records.bytes) && [...records].find(({ text }) => isUndecoded(text));
    if (damaged) throw new UserError('unreadable_file', `on line ${damaged.line}, ${UNDECODABLE}`);
    const mayHaveOurKeys = lines.mayHaveOurKeys(records);
    const sifted = sifter && !mayHaveOurKeys && (await sifter.sift(records));
    if (!sifted) return { records, mayHaveOurKeys, left: Array.from({ length: records.length }, (_, index) => index) };
    done += records.length - sifted.left.length;
    return { ...sifted, mayHaveOurKeys };
  };
  const steps = stepsOf(prefetch(file.records, sift, STEPS_AHEAD), reader);
  const hasCsq = keys.some(({ key }) => key === CSQ.key);
  try {
    for await (const [step, kept] of annotator.lines.kept(prefetch(steps, answer, STEPS_AHEAD))) {
      yield* lines.write(step, hasCsq ? await linesWithCsq(step, kept, await annotator.genome()) : kept);
      done += step.rows.length;
      onProgress(done);
    }
  } catch (error) {
    yield BROKEN_OFF;
    throw error;
  }
}
