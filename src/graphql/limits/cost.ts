import {
  type DirectiveNode,
  type DocumentNode,
  doTypesOverlap,
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLCompositeType,
  type GraphQLObjectType,
  type GraphQLSchema,
  getNamedType,
  getOperationAST,
  isAbstractType,
  Kind,
  type OperationDefinitionNode,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  type ValueNode,
  valueFromASTUntyped,
} from 'graphql';
import { UserError } from '../../errors.ts';
import type { Parent } from '../subfields.ts';
import { BUDGETS, overBudget } from './budgets.ts';

const MAX_DEPTH = 12;
/** The standard introspection query is 15 deep. */
const MAX_INTROSPECTION_DEPTH = 20;
/** Introspection's fields are not ours to declare a cost on. */
const INTROSPECTION_ITEMS: Record<string, number> = { types: 50, fields: 100, inputFields: 50, enumValues: 50 };
const ENTRY_POINTS = new Map([SchemaMetaFieldDef, TypeMetaFieldDef].map((field) => [field.name, field]));

/** What a field takes from the budgets, each time that it is resolved. */
export interface Cost extends Partial<Record<'rows' | 'scans' | 'reads', number>> {
  /** How many things it answers with, or usually does. What is selected on them is multiplied by this. */
  readonly items?: number;
  /** Rows that it reads only if no field beside it does. */
  readonly sharedRows?: number;
  /** Passed to the costs of the fields directly below it. */
  readonly pageSize?: number;
}

declare module 'graphql' {
  interface GraphQLFieldExtensions<_TSource, _TContext, _TArgs> {
    /** The arguments are as the client sent them: unchecked, and without their defaults. */
    cost?: Cost | ((args: { readonly [Name in keyof _TArgs]?: unknown }, pageSize: number) => Cost);
  }
}

/** A size out of range is refused by its resolver, with a better message and at no cost. */
export function sizeWithin(size: unknown, highest: number): number {
  return typeof size === 'number' && size >= 1 && size <= highest ? size : 1;
}

export const lengthOf = (list: unknown): number => (Array.isArray(list) && list.length) || 1;

/** The values of the operations whose cost no variable bears on. */
const fixedCosts = new WeakMap<OperationDefinitionNode, number>();

/** Estimates the values in the answer to a validated operation, and refuses one that is plainly too costly before it runs. */
export function requireAffordable(
  schema: GraphQLSchema,
  document: DocumentNode,
  operationName: string | null | undefined,
  given: Record<string, unknown> | null | undefined,
): number {
  const operation = getOperationAST(document, operationName);
  const root = operation && schema.getRootType(operation.operation);
  if (!root) return 0;
  const known = fixedCosts.get(operation);
  if (known !== undefined) return known;
  let isFixed = true;
  const spent = { rows: 0, scans: 0, reads: 0, values: 0, fields: 0 };
  const fragments = new Map<string, FragmentDefinitionNode>();
  for (const node of document.definitions)
    if (node.kind === Kind.FRAGMENT_DEFINITION) fragments.set(node.name.value, node);
  const variables = new Map<string, unknown>();
  for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
    const name = variable.name.value;
    variables.set(name, given && Object.hasOwn(given, name) ? given[name] : defaultValue && read(defaultValue));
  }

  /** Of a literal list only the length is needed, so its members are left unread. */
  function read(value: ValueNode): unknown {
    if (value.kind === Kind.VARIABLE) {
      isFixed = false;
      return variables.get(value.name.value);
    }
    return value.kind === Kind.LIST ? value.values : valueFromASTUntyped(value);
  }

  function argumentsOf(node: FieldNode | DirectiveNode): Record<string, unknown> {
    const args: Record<string, unknown> = {};
    for (const { name, value } of node.arguments ?? []) args[name.value] = read(value);
    return args;
  }

  function excludes(directive: DirectiveNode): boolean {
    const condition = argumentsOf(directive).if;
    return directive.name.value === 'skip' ? condition === true : directive.name.value === 'include' && !condition;
  }

  function spend(budget: keyof typeof spent, amount: number): void {
    spent[budget] += amount;
    if (spent[budget] > BUDGETS[budget].limit) throw overBudget(budget);
  }

  /** As in execution, fields of one response key merge, and a fragment counts once however often it is spread. */
  function mergedFields(type: GraphQLObjectType, parents: readonly Parent[]): Iterable<[FieldNode, ...FieldNode[]]> {
    const merged = new Map<string, [FieldNode, ...FieldNode[]]>();
    const pending = new Set(parents);
    for (const { selectionSet } of pending) {
      for (const node of selectionSet?.selections ?? []) {
        spend('fields', 1);
        if (node.directives?.some(excludes)) continue;
        if (node.kind === Kind.FIELD) {
          const key = (node.alias ?? node.name).value;
          if (!merged.get(key)?.push(node)) merged.set(key, [node]);
          continue;
        }
        const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : fragments.get(node.name.value);
        const on = fragment?.typeCondition && schema.getType(fragment.typeCondition.name.value);
        if (fragment && doTypesOverlap(schema, type, (on as GraphQLCompositeType) ?? type)) pending.add(fragment);
      }
    }
    return merged.values();
  }

  /** Charges for the fields selected on `times` objects of a type. */
  function charge(
    type: GraphQLObjectType,
    parents: readonly Parent[],
    times: number,
    depthLeft: number,
    pageSize = 0,
  ): void {
    if (depthLeft === 0)
      throw new UserError('too_costly', `the operation is nested deeper than the limit of ${MAX_DEPTH} levels`);
    const fields = type.getFields();
    const isIntrospection = type.name.startsWith('__');
    let rows = 0;
    let sharedRows = 0;
    for (const nodes of mergedFields(type, parents)) {
      const [node] = nodes;
      const name = node.name.value;
      const field = fields[name] ?? ENTRY_POINTS.get(name);
      const declared = isIntrospection ? { items: INTROSPECTION_ITEMS[name] ?? 1 } : field?.extensions.cost;
      const cost = typeof declared === 'function' ? declared(argumentsOf(node), pageSize) : declared;
      const items = times * (cost?.items ?? 1);
      spend('values', nodes.length * (node.selectionSet ? times : items));
      if (cost) {
        for (const budget of ['rows', 'scans', 'reads'] as const) spend(budget, times * (cost[budget] ?? 0));
        rows += cost.rows ?? 0;
        sharedRows = Math.max(sharedRows, cost.sharedRows ?? 0);
      }
      if (!field || !node.selectionSet) continue;
      const inner = getNamedType(field.type) as GraphQLCompositeType;
      const depth = (ENTRY_POINTS.has(name) ? MAX_INTROSPECTION_DEPTH : depthLeft) - 1;
      for (const possible of isAbstractType(inner) ? schema.getPossibleTypes(inner) : [inner])
        charge(possible, nodes, items, depth, cost?.pageSize);
    }
    if (rows === 0) spend('rows', times * sharedRows);
  }

  charge(root, [operation], 1, MAX_DEPTH);
  if (isFixed) fixedCosts.set(operation, spent.values);
  return spent.values;
}
