import type { VNode } from 'preact';
import type { Operation } from '../api/client.ts';
import { type Query, useQuery } from '../api/use-query.ts';
import { countOf, formatRegion } from '../format.ts';
import {
  GeneOverviewDocument,
  type GeneOverviewQuery,
  type GeneOverviewQueryVariables,
  GeneRowsDocument,
  type GeneRowsQuery,
  type GeneRowsQueryVariables,
  type OverviewFragment,
  RegionOverviewDocument,
  type RegionOverviewQuery,
  RegionRowsDocument,
} from '../generated/operations.ts';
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

type OverviewQuery = GeneOverviewQuery | RegionOverviewQuery;

interface Operations {
  overview: Operation<OverviewQuery, GeneOverviewQueryVariables>;
  rows: Operation<GeneRowsQuery, GeneRowsQueryVariables>;
}

const GENE: Operations = { overview: GeneOverviewDocument, rows: GeneRowsDocument };
const REGION: Operations = { overview: RegionOverviewDocument, rows: RegionRowsDocument };

function Title({ set, choice }: { set: NonNullable<OverviewQuery['set']>; choice: Choice }): VNode {
  const isGene = 'loci' in set;
  const from = choice.route.parameters.get('from');
  return (
    <div>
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
function Positions({ histogram, choice }: { histogram: OverviewFragment['histogram']; choice: Choice }): VNode {
  const { view, id } = choice.route;
  const zoom = (region: string): void =>
    navigate(linkTo('region', region, choice.with(view === 'gene' ? { from: id } : {})));
  const occupied = new Set(histogram.filter(({ summary }) => summary.total > 0).map(({ chromosome }) => chromosome));
  return (
    <>
      {[...occupied].map((name) => (
        <PositionChart key={name} bins={histogram.filter(({ chromosome }) => chromosome === name)} onZoom={zoom} />
      ))}
    </>
  );
}

function Listing({ query, choice }: { query: Query<GeneRowsQuery>; choice: Choice }): VNode {
  const count = query.data?.set?.variants.count;
  return (
    <section class="card">
      <div class="heading">
        <div class="row">
          <h2 aria-live="polite">{count === undefined ? 'Variants' : countOf(count, 'variant')}</h2>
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
      <Answer query={query}>{({ set }) => set && <VariantTable rows={set.variants} choice={choice} />}</Answer>
    </section>
  );
}

/** A gene or a region. The charts ignore the filters, so that they come from stored counts however wide the set is. */
export function SetView({ route }: { route: Route }): VNode {
  const choice = new Choice(route);
  const operations = route.view === 'gene' ? GENE : REGION;
  const variables = choice.variables(useSite().fields);
  const overview = useQuery(operations.overview, { id: route.id, kind: choice.kind });
  const rows = useQuery(operations.rows, variables);
  useTitle(route.id);
  return (
    <Answer query={overview}>
      {({ set }) => {
        if (!set) return <Nothing title="Gene not found">None of the loaded sources names {route.id}.</Nothing>;
        return (
          <>
            <div class="heading">
              <Title set={set} choice={choice} />
              <Share path={choice.restPath()} operation={operations.rows} variables={variables} />
            </div>
            {set.summary.total === 0 ? (
              <p class="card empty">No such variants are loaded here.</p>
            ) : (
              <>
                <Positions histogram={set.histogram} choice={choice} />
                <SummaryCharts summary={set.summary} choice={choice} />
                <Listing query={rows} choice={choice} />
              </>
            )}
          </>
        );
      }}
    </Answer>
  );
}
