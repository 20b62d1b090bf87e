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
  },
};

export default config;
