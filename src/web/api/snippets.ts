import { storedKey } from './client.ts';

const ENUM_VALUED = new Set(['kind', 'summary', 'direction']);

const shellQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** The command names a variable in place of the key, so that it can be passed on. */
export function curlCommand(path: string, options = ''): string {
  const header = storedKey() ? ' -H "Authorization: Bearer $VARGATE_KEY"' : '';
  return `curl -gf${header}${options} ${shellQuoted(new URL(path, location.href).href)}`;
}

/** Submits a batch of pasted ids or, without any, of the named file. */
export function uploadCommand(fileName: string, pasted: string, fields: Record<string, string | undefined>): string {
  const file = pasted ? '-' : `"${fileName.replace(/["\\]/g, '\\$&')}"`;
  const others = Object.entries(fields).map(([name, value]) =>
    value ? ` --form-string ${shellQuoted(`${name}=${value}`)}` : '',
  );
  const feed = pasted && `printf '%s\\n' ${pasted.split(/\r?\n/).map(shellQuoted).join(' ')} | `;
  return feed + curlCommand('v1/variants', ` -F ${shellQuoted(`file=@${file}`)}${others.join('')}`);
}

function literal(name: string, value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((each) => literal(name, each)).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return ENUM_VALUED.has(name) ? String(value) : JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([key, member]) => `${key}: ${literal(key, member)}`).join(', ')}}`;
}

/** A shared link carries only the query, so the variables become its defaults. */
export function graphiqlLink(operation: string, variables: Record<string, unknown>): string {
  const query = operation.replace(/\$(\w+): [\w[\]!]+/g, (declaration, name: string) =>
    variables[name] === undefined ? declaration : `${declaration} = ${literal(name, variables[name])}`,
  );
  return `graphql?query=${encodeURIComponent(query.trim())}`;
}
