import { Command, Option } from 'commander';
import { UserError } from '../errors.ts';
import { MODELS } from '../family/inheritance.ts';
import { FORMAT_NAMES } from '../formats/output/output-formats.ts';
import { RATINGS } from '../formats/panels/ratings.ts';
import { OMISSIBLE_SOURCES, OPTIONAL_SOURCES } from '../setup/sources.ts';
import { DESCRIPTION, VERSION } from '../version.ts';
import type { AnnotateFlags } from './commands/annotate.ts';
import type { ExportFlags } from './commands/export.ts';
import type { ImportFlags } from './commands/import.ts';
import type { ServeFlags } from './commands/serve.ts';
import type { SetupFlags } from './commands/setup.ts';
import type { ShardFlags } from './commands/shard.ts';
import {
  assembly,
  keeping,
  mapping,
  names,
  region,
  several,
  sites,
  someOf,
  sourceName,
  tests,
  wholeNumber,
} from './flags.ts';

// Each command is loaded only when it runs, which keeps the others quick to start.
export const program = new Command('vargate').description(DESCRIPTION).version(VERSION);

// A complaint repeats what was typed, so it is shown as any other failure is.
program.configureOutput({
  outputError(complaint) {
    throw new UserError(
      'invalid_parameter',
      complaint
        .replace(/^error: /, '')
        .trim()
        .replaceAll('\n', ' '),
    );
  },
});

function ratingsOption(): Option {
  const description = `which of ${RATINGS.join(',')} to take from a PanelApp file (default: green)`;
  return new Option('--ratings <list>', description).argParser(someOf(RATINGS));
}

program
  .command('serve')
  .description('serve the REST and GraphQL APIs')
  .option('--port <number>', 'port to listen on; 0 picks a free one', wholeNumber(0, 65_535), 4000)
  .option('--host <address>', 'address to listen on', '127.0.0.1')
  .option('--workers <number>', 'processes to serve with, each using one core', wholeNumber(1, 256), 1)
  .option('--demo', 'first fill an empty store with synthetic demo data')
  .option('--open', "without keys, answer other users too when the store holds the lab's own data")
  .action(async (flags: ServeFlags) => (await import('./commands/serve.ts')).serve(flags));

program
  .command('setup')
  .description('load the GRCh38 reference, MANE, gene aliases, ClinVar and the chain; run again, update ClinVar')
  .option('--genes <list|file>', 'fetch only these genes (default: the whole genome); repeatable', several)
  .addOption(ratingsOption())
  .option('--with <sources>', `also load any of ${OPTIONAL_SOURCES.join(',')}`, someOf(OPTIONAL_SOURCES))
  .option(
    '--without <sources>',
    "chain leaves out UCSC's chain, whose licence restricts use",
    someOf(OMISSIBLE_SOURCES),
  )
  .option('--track', "also load gnomAD's exomes, as a frequency track; with gnomad-genomes, those too")
  .option('-y, --yes', 'do not ask first')
  .option('--dry-run', 'show sizes, times and terms, and fetch nothing')
  .action(async (flags: SetupFlags) => {
    process.exitCode = await (await import('./commands/setup.ts')).setup(flags);
  });

program
  .command('import')
  .description('load files, telling their format by content')
  .argument('<files...>', 'paths, http(s) URLs, or - for standard input')
  .option('--source <name>', 'the source that the files belong to (default: their detected kind)', sourceName)
  .option('--assembly <name>', 'GRCh38 or GRCh37, for files that do not say', assembly)
  .option('--replace', 'remove what the source said before, and list the reclassified variants')
  .option('--region <region>', 'load, and replace, only this region or chromosome', region)
  .option('--genes <list|file>', 'likewise these genes, as the loaded gene tables place them; repeatable', several)
  .addOption(ratingsOption())
  .option('--bed <file>', 'likewise these intervals; repeatable', several)
  .option('--observed-only', 'load only variants that someone has been seen to carry')
  .option('--no-counts', "take a file's annotations only, and not its allele counts")
  .option('--map <column=field>', 'read a column or INFO key as a field; repeatable', mapping)
  .option('--keep <column[=name]>', 'keep a column that is no field as an extra; repeatable', keeping)
  .option('--scores', 'load the numeric columns as a score track, which adds no variants')
  .addOption(
    new Option('--track', "load gnomAD's or any VCF's counts as a frequency track, which adds no variants").conflicts([
      'scores',
      'observedOnly',
      'counts',
      'panel',
    ]),
  )
  .option('--dry-run', 'report what would happen, and change nothing')
  // It has no effect, and is accepted so that existing scripts keep working.
  .addOption(new Option('--jobs <number>').hideHelp())
  .option('--rejected <file>', 'where to write rejected rows (default: under the data folder)')
  .addOption(
    new Option('--panel <name>', 'load lists of genes or BED files as a named panel')
      .argParser(sourceName)
      .conflicts(['source', 'region', 'genes', 'bed', 'observedOnly', 'map', 'keep', 'scores', 'rejected']),
  )
  .action(async (paths: string[], flags: ImportFlags & { panel?: string }) => {
    if (flags.panel) await (await import('./commands/panel.ts')).importPanel(flags.panel, paths, flags);
    else process.exitCode = await (await import('./commands/import.ts')).importLocations(paths, flags);
  });

program
  .command('cohort')
  .description('choose the source of cohort_* and filter_status')
  .argument('<source>', 'as vargate status names it')
  .action(async (source: string) => (await import('./commands/cohort.ts')).cohort(source));

program
  .command('remove')
  .description('take away a source and all that it said, and list the reclassified variants')
  .argument('<source>', 'as vargate status names it')
  .option('--dry-run', 'report what would happen, and change nothing')
  .option('--panel', 'take away the panel of this name instead')
  .action(async (source: string, flags: { dryRun?: boolean; panel?: boolean }) => {
    if (flags.panel) await (await import('./commands/panel.ts')).dropPanel(source, flags);
    else await (await import('./commands/remove.ts')).remove(source, flags);
  });

/** A command that writes chosen variants. */
function writing(name: string): Command {
  return program
    .command(name)
    .addOption(
      new Option('--format <format>', "the result's format (default: by the name of --output, else csv)").choices(
        FORMAT_NAMES,
      ),
    )
    .option('-o, --output <file>', 'where to write the result (default: standard output)')
    .option('--fields <names>', 'the columns to write, separated by commas, or report or all; repeatable', names)
    .option('--filter <test>', "keep what passes, as in 'af_total[lt]=0.001'; repeatable, and all must hold", tests)
    .option('--any <test>', 'keep what passes one of these tests; repeatable', tests)
    .option('--per-gene', "give a table a row for each of a variant's genes")
    .option('--genes <list|file>', 'keep the variants of these genes; repeatable', several)
    .addOption(ratingsOption())
    .option('--bed <file>', 'keep the variants in these intervals; repeatable', several)
    .option('--panel <name>', 'keep the variants of a loaded panel; repeatable', several);
}

writing('export')
  .description('write stored variants to a file')
  .argument('[sets...]', 'genes, regions or chromosomes (default: the whole store)')
  .option('--chr-names', 'in a VCF, write chr17 for 17')
  .action(async (sets: string[], flags: ExportFlags) => {
    process.exitCode = await (await import('./commands/export.ts')).exportVariants(sets, flags);
  });

writing('annotate')
  .description('annotate a file of any number of variants')
  .argument('<file>', 'ids, rsIDs, a table or a VCF; - for standard input')
  .option('--drop-untested', 'leave out what a filter could not test, which is otherwise kept and marked')
  .option('--sample <name>', 'keep the alleles that this sample of a VCF carries; repeatable', several)
  .option('--ped <file>', 'keep the alleles that an affected member of a family carries, and give their inheritance')
  .option('--inheritance <models>', `with --ped, keep what fits one of ${MODELS.join(', ')}`, someOf(MODELS))
  .option('--drop-doubtful', 'leave out the alleles at which a call of the family is missing or weak')
  .option('--predict', 'answer for variants that are not stored, as a VCF result always does')
  .option('--keep-columns', "put a table's own columns first")
  .option('--assembly <name>', 'of the positions; the other assembly is lifted with a loaded chain file', assembly)
  .addOption(
    new Option('--coordinate-system <system>', 'of plain coordinates').choices(['1-base', '0-base']).default('1-base'),
  )
  .action(async (path: string, flags: AnnotateFlags) => {
    process.exitCode = await (await import('./commands/annotate.ts')).annotate(path, flags);
  });

program
  .command('changes')
  .description('list the reclassifications that updates have made, newest first')
  .option('--since <date>', 'only those loaded on this day or later, such as 2025-03-31')
  .action(async (flags: { since?: string }) => (await import('./commands/changes.ts')).changes(flags));

program
  .command('status')
  .description('show what is loaded')
  .option('--json', 'print JSON')
  .action(async (flags: { json?: boolean }) => (await import('./commands/status.ts')).status(flags));

program
  .command('verify')
  .description('recount everything and compare it with the stored counts')
  .action(async () => {
    process.exitCode = await (await import('./commands/verify.ts')).verify();
  });

program
  .command('migrate')
  .description("bring the store to this release's format, and finish any interrupted merge")
  .option('--rebuild', 'rebuild all that makes filters and sorts fast')
  .action(async (flags: { rebuild?: boolean }) => (await import('./commands/migrate.ts')).migrate(flags));

program
  .command('backup')
  .description('write the whole store, less batches, to one file')
  .argument('<file>', 'a path, or - for standard output')
  .action(async (path: string) => (await import('./commands/backup.ts')).backup(path));

program
  .command('restore')
  .description('fill an empty store from a backup')
  .argument('<file>', 'a path, an http(s) URL, or - for standard input')
  .option('--no-migrate', 'leave a backup of an earlier format in it, for the release that wrote it')
  .action(async (location: string, flags: { migrate: boolean }) =>
    (await import('./commands/restore.ts')).restore(location, flags),
  );

program
  .command('shard')
  .description('spread the variants over the shards of the cluster at MONGODB_URI')
  .option('--split-at <site>', 'start a range here, as in 17-43100000; repeatable (default: equal parts)', sites)
  .action(async (flags: ShardFlags) => (await import('./commands/shard.ts')).shard(flags));
