import { type FieldNode, type GraphQLObjectType, type GraphQLResolveInfo, getArgumentValues } from 'graphql';
import { UserError } from '../errors.ts';
import type { Column, ColumnContext } from '../fields/columns/column.ts';
import { Selection } from '../store/documents/selection.ts';
import { subfieldsOf } from './subfields.ts';

type Columns = readonly Pick<Column, 'reads'>[];

declare module 'graphql' {
  interface GraphQLFieldExtensions<_TSource, _TContext, _TArgs> {
    /** What a field of Variant reads of the record, and so what is fetched for it. */
    reads?: Columns | ((context: ColumnContext, args: _TArgs) => Columns);
  }
}

/** What the fields below a node read whatever the store and the variables, and what gives the rest. */
interface Needs {
  readonly fixed: Selection;
  readonly varying: readonly ((context: ColumnContext, variables: GraphQLResolveInfo['variableValues']) => Columns)[];
}

const needsByNode = new WeakMap<FieldNode, Needs>();

function needsOf(parent: FieldNode, { schema, fragments }: GraphQLResolveInfo): Needs {
  const known = needsByNode.get(parent);
  if (known) return known;
  const fields = (schema.getType('Variant') as GraphQLObjectType).getFields();
  const fixed: Columns[] = [];
  const varying: Needs['varying'][number][] = [];
  for (const node of subfieldsOf(parent, fragments)) {
    const field = fields[node.name.value];
    const reads = field?.extensions.reads;
    if (!field || !reads) continue;
    if (typeof reads !== 'function') fixed.push(reads);
    else {
      varying.push((context, variables) => {
        try {
          return reads(context, getArgumentValues(field, node, variables));
        } catch (error) {
          // The field's resolver refuses the same arguments, if it runs.
          if (error instanceof UserError) return [];
          throw error;
        }
      });
    }
  }
  const needs = { fixed: Selection.of(fixed.flat()), varying };
  needsByNode.set(parent, needs);
  return needs;
}

function selectionOfNodes(parents: readonly FieldNode[], info: GraphQLResolveInfo, context: ColumnContext): Selection {
  let selection: Selection | undefined;
  for (const node of parents) {
    const { fixed, varying } = needsOf(node, info);
    selection = selection?.with(fixed) ?? fixed;
    for (const columnsIn of varying) selection = selection.with(Selection.of(columnsIn(context, info.variableValues)));
  }
  return selection ?? Selection.IDENTITY;
}

/** What has to be fetched for a field that returns variants. */
export function selectionOf(info: GraphQLResolveInfo, context: ColumnContext): Selection {
  return selectionOfNodes(info.fieldNodes, info, context);
}

function pageNodes({ fieldNodes, fragments }: GraphQLResolveInfo, wanted: string): FieldNode[] {
  return fieldNodes.flatMap((node) => subfieldsOf(node, fragments)).filter(({ name }) => name.value === wanted);
}

/** What has to be fetched for a field that returns a page of variants. */
export function selectionOfPage(info: GraphQLResolveInfo, context: ColumnContext): Selection {
  return selectionOfNodes(pageNodes(info, 'data'), info, context);
}

export function selectsInPage(info: GraphQLResolveInfo, name: string): boolean {
  return pageNodes(info, name).length > 0;
}
