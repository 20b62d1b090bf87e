import { MongoClient } from 'mongodb';
import { expect, it } from 'vitest';
import { annotated } from '../support/batch.ts';
import { freshService } from '../support/service.ts';
import { freshDeployment } from './support.ts';

async function createUser(uri, name, role) {
  const client = new MongoClient(uri);
  await client
    .db()
    .command({ createUser: name, pwd: 'secret', roles: [role] })
    .finally(() => client.close());
}

it('imports, serves, annotates and verifies with readWrite on its own database alone', async () => {
  const { host } = await freshDeployment().mongod('--auth');
  // A new mongod lets a local client make its first administrator.
  await createUser(`mongodb://${host}/admin`, 'admin', 'userAdminAnyDatabase');
  await createUser(`mongodb://admin:secret@${host}/vargate?authSource=admin`, 'lab', 'readWrite');

  const service = await freshService({ MONGODB_URI: `mongodb://lab:secret@${host}/vargate` });
  await service.load('variant_vcf\n1-5-A-T\n');
  expect((await annotated(service, '1-5-A-T\n')).counts.found).toBe(1);
  expect(await service.problems()).toEqual([]);
});
