import type { CodegenConfig } from '@graphql-codegen/cli';

const config: CodegenConfig = {
  schema: 'schema/schema.graphql',
  config: {
    useTypeImports: true,
    skipTypename: true,
    strictScalars: true,
    scalars: { JSON: 'unknown', Upload: 'unknown' },
  },
  generates: {
    'src/rest/generated/operations.ts': {
      documents: ['schema/queries/*.graphql', 'schema/generated/*.graphql'],
      plugins: ['typescript-operations', 'typed-document-node'],
    },
    'src/web/generated/operations.ts': {
      documents: ['src/web/*.graphql'],
      plugins: ['typescript-operations', 'typed-document-node'],
      // As text, so that the page needs no GraphQL library.
      config: { documentMode: 'string' },
    },
  },
};

export default config;
