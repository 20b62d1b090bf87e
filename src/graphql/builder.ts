import SchemaBuilder from '@pothos/core';
import type { FileUpload } from 'graphql-upload-minimal';
import type { Context } from './context.ts';

/** Yoga adds its own members to the context, so resolvers find ours under one key. */
export interface GraphqlContext {
  readonly vargate: Context;
}

export const builder = new SchemaBuilder<{
  Context: GraphqlContext;
  DefaultFieldNullability: false;
  Scalars: { JSON: { Input: unknown; Output: unknown }; Upload: { Input: Promise<FileUpload>; Output: never } };
}>({ defaultFieldNullability: false });
