import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import type { DocumentNode } from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import type { GraphqlContext } from './builder.ts';
import type { Context } from './context.ts';
import { schema } from './schema/index.ts';

const compiledQueries = new WeakMap<DocumentNode, CompiledQuery>();

function compiled(document: DocumentNode): CompiledQuery {
  const known = compiledQueries.get(document);
  if (known) return known;
  const query = compileQuery(schema, document);
  if (!isCompiledQuery(query)) throw new Error(`a persisted query does not compile: ${query.errors?.[0]?.message}`);
  compiledQueries.set(document, query);
  return query;
}

/** Runs a persisted operation, compiled on first use, and throws its first error. */
export async function runPersisted<Data, Variables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: Variables,
  context: Context,
): Promise<Data> {
  const contextValue: GraphqlContext = { vargate: context };
  const { data, errors } = await compiled(document).query(
    undefined,
    contextValue,
    variables as Record<string, unknown>,
  );
  if (errors?.[0]) throw errors[0].originalError ?? errors[0];
  return data as Data;
}
