import type { Page, VariantSet } from '../../store/variant-set.ts';
import { formatCount, UserError } from '../../variant/errors.ts';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '../../variant/limits.ts';
import { builder } from '../builder.ts';
import { selectionOfPage } from '../selection.ts';
import { SummaryType } from './summary.ts';
import { DEFAULTS_ARGUMENT, KindType } from './variant.ts';
import { VariantPageType } from './variant-page.ts';

function pageBounds(page: number, limit: number): { offset: number; limit: number } {
  if (page < 1) throw new UserError('invalid_parameter', 'page starts at 1');
  if (limit < 1 || limit > MAX_PAGE_SIZE) {
    throw new UserError('invalid_parameter', `limit must be from 1 to ${formatCount(MAX_PAGE_SIZE)}`);
  }
  return { offset: (page - 1) * limit, limit };
}

const KIND_ARGUMENT = { type: KindType, description: 'Only SNVs, or only indels.' };

export const VariantSetType = builder.interfaceRef<{ readonly variants: VariantSet }>('VariantSet').implement({
  description: 'Anything that has variants: a gene or a region.',
  fields: (t) => ({
    variants: t.field({
      type: VariantPageType,
      description: 'A page of the variants, in order of chromosome, position, ref and alt.',
      args: {
        kind: t.arg(KIND_ARGUMENT),
        page: t.arg.int({ description: 'Starts at 1.' }),
        limit: t.arg.int({
          description: `Variants a page: ${DEFAULT_PAGE_SIZE} unless given, at most ${formatCount(MAX_PAGE_SIZE)}.`,
        }),
        defaults: t.arg.boolean(DEFAULTS_ARGUMENT),
      },
      resolve: ({ variants }, args, _context, info) => {
        const kind = args.kind ?? undefined;
        const bounds = pageBounds(args.page ?? 1, args.limit ?? DEFAULT_PAGE_SIZE);
        let page: Promise<Page> | undefined;
        const rows = (): Promise<Page> => {
          page ??= variants.page({ kind, ...bounds, selection: selectionOfPage(info) });
          return page;
        };
        return { rows, count: () => variants.count(kind), defaults: args.defaults };
      },
    }),

    summary: t.field({
      type: SummaryType,
      description: 'Counts by frequency, category, clinical significance, effect and score.',
      args: { kind: t.arg(KIND_ARGUMENT) },
      resolve: ({ variants }, { kind }) => variants.summary(kind ?? undefined),
    }),
  }),
});
