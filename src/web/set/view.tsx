import type { VNode } from 'preact';
import { countOf, formatRegion } from '../format.ts';
import type { OverviewFragment } from '../generated/operations.ts';
import { Answer, Nothing } from '../parts/answer.tsx';
import { Download } from '../parts/download.tsx';
import { Share } from '../parts/share.tsx';
import { linkTo, navigate, type Route, useTitle } from '../route.ts';
import { useSite } from '../site.ts';
import { Choice } from './choice.ts';
import { ActiveFilters, ColumnChooser, FilterForm } from './controls.tsx';
import { PositionChart } from './position-chart.tsx';
import { SummaryCharts } from './summary-charts.tsx';
import { VariantTable } from './table.tsx';
import { type OverviewQuery, operationsOf, type SetAnswers, useSet } from './use-set.ts';

function Title({ set, choice }: { set: NonNullable<OverviewQuery['set']>; choice: Choice }): VNode {
  const isGene = 'loci' in set;
  const from = choice.route.parameters.get('from');
  return (
    <div class="title">
      <h1>{isGene ? set.name : formatRegion(set.name)}</h1>
      <p class="row">
        <select
          aria-label="Kind of variant"
          value={choice.kind?.toLowerCase() ?? ''}
          onChange={(event) => choice.change({ kind: event.currentTarget.value || undefined })}
        >
          <option value="">SNVs and indels</option>
          <option value="snv">SNVs</option>
          <option value="indel">Indels</option>
        </select>
        <span>{countOf(set.summary.total, 'variant')}</span>
        {isGene &&
          set.loci.map(({ id }) => (
            <a key={id} href={linkTo('region', id)}>
              {formatRegion(id)}
            </a>
          ))}
        {isGene && set.aliases.length > 0 && <span class="muted">Also called {set.aliases.join(', ')}</span>}
        {from && <a href={linkTo('gene', from, choice.with({ from: undefined }))}>Back to {from}</a>}
      </p>
    </div>
  );
}

/** Zooming leads to a region, which keeps the filters and remembers the gene. */
function Positions({
  histogram,
  marks,
  choice,
}: {
  histogram: OverviewFragment['histogram'];
  marks: SetAnswers['marks'];
  choice: Choice;
}): VNode {
  const { view, id } = choice.route;
  const zoom = (region: string): void =>
    navigate(linkTo('region', region, choice.with(view === 'gene' ? { from: id } : {})));
  const occupied = new Set(histogram.filter(({ summary }) => summary.total > 0).map(({ chromosome }) => chromosome));
  return (
    <div class="answer" aria-busy={marks.loading}>
      {[...occupied].map((name) => (
        <PositionChart key={name} chromosome={name} histogram={histogram} marked={marks.data} onZoom={zoom} />
      ))}
    </div>
  );
}

function Listing({ answers: { rows, count }, choice }: { answers: SetAnswers; choice: Choice }): VNode {
  const pending = rows.loading ? 'Counting…' : 'Variants';
  return (
    <section class="card">
      <div class="heading">
        <div class="row">
          <h2 aria-live="polite">{count === undefined ? pending : countOf(count, 'variant')}</h2>
          <ActiveFilters choice={choice} />
        </div>
        {Boolean(count) && (
          <div class="row">
            {['csv', 'tsv', 'vcf'].map((format) => (
              <Download key={format} path={choice.restPath(format)} label={`Export ${format.toUpperCase()}`} />
            ))}
          </div>
        )}
      </div>
      <div class="heading">
        <FilterForm choice={choice} />
        <ColumnChooser choice={choice} />
      </div>
      <Answer query={rows}>{({ set }) => set && <VariantTable rows={set.variants} choice={choice} />}</Answer>
    </section>
  );
}

function ChosenSet({ choice }: { choice: Choice }): VNode {
  const answers = useSet(choice);
  return (
    <Answer query={answers.overview}>
      {({ set }) => {
        if (!set) return <Nothing title="Gene not found">None of the loaded sources names {choice.route.id}.</Nothing>;
        return (
          <>
            <div class="heading">
              <Title set={set} choice={choice} />
              <Share path={choice.restPath()} operation={operationsOf(choice).rows} variables={choice.variables} />
            </div>
            {set.summary.total === 0 ? (
              <p class="card empty">No such variants are loaded here.</p>
            ) : (
              <>
                <Positions histogram={set.histogram} marks={answers.marks} choice={choice} />
                <SummaryCharts summary={set.summary} choice={choice} />
                <Listing answers={answers} choice={choice} />
              </>
            )}
          </>
        );
      }}
    </Answer>
  );
}

/** A gene or a region. */
export function SetView({ route }: { route: Route }): VNode {
  const choice = new Choice(route, useSite().fields);
  const { unreadable } = choice;
  useTitle(route.id);
  if (unreadable === undefined) return <ChosenSet choice={choice} />;
  return (
    <Nothing title={`The page cannot apply “${unreadable}” from this address`}>
      <a href={linkTo(route.view, route.id, choice.with({ [unreadable]: undefined }))}>Show {route.id} without it</a>
    </Nothing>
  );
}
