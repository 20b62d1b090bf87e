import { LISTED_BY, variantsIn } from '../../fields/columns/row-columns.ts';
import { withdrawal } from '../../merge/contribution.ts';
import { keyOf } from '../../store/documents/keys.ts';
import type { Sweep } from '../../store/meta.ts';
import { ChangeSet } from '../../store/writing/changes.ts';
import type { Writer } from '../../store/writing/writer.ts';
import { type Region, uniteRegions } from '../../variant/region.ts';
import type { Variant } from '../../variant/variant.ts';
import type { ImportListener } from '../report.ts';
import { isSpared } from '../sweep.ts';
import { VARIANTS_PER_WRITE } from '../variants/record-builder.ts';
import type { Takeover } from './takeover.ts';

/** With more, it is quicker to let MongoDB look at every variant. */
const MOST_SITES = 30_000;

/** By key, the generations of the new imports that lack a variant. */
type Lacking = Map<string, number[]>;

async function store(writer: Writer, lacking: Lacking): Promise<void> {
  const changes = new ChangeSet();
  for (const [key, before] of await writer.read([...lacking.keys()])) {
    const contributions = [...before.contributions, ...(lacking.get(key) ?? []).map(withdrawal)];
    changes.add({ before, after: { ...before, contributions } });
  }
  lacking.clear();
  await writer.sink?.commit(changes);
}

/**
 * Only this process knows which old rows were kept. So it marks each variant that a new file lacks, which changes none of
 * its values, and any process can then finish the removal. `involved` are all the generations that leave or arrive.
 * It gives the sites at which the removal has anything to do, unless those are very many.
 */
export async function markWithdrawals(
  writer: Writer,
  takeovers: readonly Takeover[],
  involved: readonly number[],
  { regions, removal }: Sweep,
  { onProgress }: ImportListener,
): Promise<Region[] | undefined> {
  const others = involved.filter((generation) => takeovers.every(({ old }) => old.generation !== generation));
  const [sites, lacking]: [Region[], Lacking] = [[], new Map()];
  const mark = (variant: Variant, takeover: Takeover): void => {
    const key = keyOf(variant);
    lacking.set(key, [...(lacking.get(key) ?? []), takeover.heir.generation]);
    takeover.sparesSome ||= isSpared({ key, variant }, removal);
  };
  const shareBefore = await writer.shareOf(regions);
  let done = 0;
  for await (const { batch, rows } of writer.scanListings(regions)) {
    const variantAt = variantsIn(batch);
    const { codes, textOf } = batch.texts(LISTED_BY);
    const byCode: { isInvolved: boolean; unanswered: Takeover[] }[] = [];
    const listingOf = (code: number): (typeof byCode)[number] => {
      const listed = textOf(code).split(' ').map(Number);
      return {
        isInvolved: others.some((generation) => listed.includes(generation)),
        unanswered: takeovers.filter(
          ({ old, heir }) => listed.includes(old.generation) && !listed.includes(heir.generation),
        ),
      };
    };
    let variant: Variant | undefined;
    for (const row of rows) {
      const code = codes[row] as number;
      byCode[code] ??= listingOf(code);
      let { isInvolved, unanswered } = byCode[code];
      variant = variantAt(row);
      for (const takeover of unanswered) {
        if (takeover.kept.has(variant)) continue;
        mark(variant, takeover);
        isInvolved = true;
      }
      const { chromosome, position } = variant;
      if (isInvolved && sites.length <= MOST_SITES) sites.push({ chromosome, start: position, end: position });
    }
    if (lacking.size >= VARIANTS_PER_WRITE) await store(writer, lacking);
    done += rows.length;
    onProgress?.('listing', done, variant && shareBefore(keyOf(variant)));
  }
  await store(writer, lacking);
  return sites.length <= MOST_SITES ? uniteRegions(sites) : undefined;
}
