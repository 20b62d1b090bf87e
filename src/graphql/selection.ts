import { type FieldNode, type GraphQLResolveInfo, Kind, type SelectionSetNode } from 'graphql';
import { Selection } from '../store/selection.ts';
import { FIELD, findField } from '../variant/fields.ts';

type Fragments = GraphQLResolveInfo['fragments'];

function collectFields(
  set: SelectionSetNode | undefined,
  fragments: Fragments,
  found: FieldNode[],
  seen: Set<string>,
): void {
  for (const node of set?.selections ?? []) {
    if (node.kind === Kind.FIELD) found.push(node);
    else if (node.kind === Kind.INLINE_FRAGMENT) collectFields(node.selectionSet, fragments, found, seen);
    else if (!seen.has(node.name.value)) {
      seen.add(node.name.value);
      collectFields(fragments[node.name.value]?.selectionSet, fragments, found, seen);
    }
  }
}

/** The fields selected directly below a field, through any fragments. */
export function subfieldsOf(node: FieldNode, fragments: Fragments): FieldNode[] {
  const found: FieldNode[] = [];
  collectFields(node.selectionSet, fragments, found, new Set());
  return found;
}

// Documents are parsed once and kept, so their nodes make good keys.
const selections = new WeakMap<FieldNode, Selection>();

function selectionOfNode(node: FieldNode, fragments: Fragments): Selection {
  let selection = selections.get(node);
  if (!selection) {
    const names = subfieldsOf(node, fragments).map(({ name }) => name.value);
    selection = Selection.of(
      names.flatMap((name) => (name === 'clinvar_stars' ? FIELD.clnrevstat : findField(name)) ?? []),
    );
    if (names.includes('genes')) selection = selection.with(Selection.GENES);
    selections.set(node, selection);
  }
  return selection;
}

/** What has to be fetched for a field that returns variants. */
export function selectionOf({ fieldNodes, fragments }: GraphQLResolveInfo): Selection {
  return Selection.union(fieldNodes.map((node) => selectionOfNode(node, fragments)));
}

/** What has to be fetched for a field that returns a page of variants. */
export function selectionOfPage({ fieldNodes, fragments }: GraphQLResolveInfo): Selection {
  const dataNodes = fieldNodes
    .flatMap((node) => subfieldsOf(node, fragments))
    .filter(({ name }) => name.value === 'data');
  return Selection.union(dataNodes.map((node) => selectionOfNode(node, fragments)));
}
