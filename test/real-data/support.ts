import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** Holds data/ and expected/. The public files in it may not be redistributed with the project. */
export const REAL_DATA = resolve(process.env.REAL_DATA_DIR ?? '../shared');
if (!existsSync(join(REAL_DATA, 'data'))) throw new Error(`no real data in ${REAL_DATA}; set REAL_DATA_DIR`);

export const dataPath = (name) => join(REAL_DATA, 'data', name);

export function dataText(name) {
  const bytes = readFileSync(dataPath(name));
  return (/\.b?gz$/.test(name) ? gunzipSync(bytes) : bytes).toString();
}

/** A CSV reader of the tests' own, for files without line breaks in their cells. */
export function csvRecords(text) {
  const cellsOf = (line) =>
    [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map(
      ([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain,
    );
  const [names, ...rows] = text.trim().split(/\r?\n/).map(cellsOf);
  return rows.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index]])));
}

export function vcfRecords(text) {
  return text
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => {
      const [contig, position, id, ref, alt, , filter, info, , ...samples] = line.split('\t');
      const entries = info.split(';').map((entry) => [entry.split('=', 1)[0], entry.slice(entry.indexOf('=') + 1)]);
      return {
        variant: `${contig.replace('chr', '')}-${position}-${ref}-${alt}`,
        id,
        alt,
        filter,
        info: Object.fromEntries(entries),
        samples,
      };
    });
}

/** The selected fields of many variants, without defaults, in the order asked. */
export async function recordsOf(service, ids, fields) {
  const query = `query($ids: [String!]!) { variants(ids: $ids, defaults: false) { ${fields} } }`;
  const records = [];
  for (let at = 0; at < ids.length; at += 500)
    records.push(...(await service.data(query, { ids: ids.slice(at, at + 500) })).variants);
  return records;
}
