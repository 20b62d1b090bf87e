import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';

export const VARIANTS = 'variant_vcf,genecode_comprehensive_info,lab_secret\n1-5-A-T,HIDDEN1,x\n';

/** Unlike fetch, this sends any header, and can leave a body unfinished. */
export function rawRequest(url, path, options = {}) {
  const outgoing = request(url + path, { agent: false, ...options });
  const answer = once(outgoing, 'response').then(async ([response]) => ({
    status: response.statusCode,
    headers: response.headers,
    text: await text(response),
  }));
  outgoing.on('error', () => undefined);
  return { outgoing, answer };
}

export function ask({ url }, path, headers = {}, method = 'GET') {
  const { outgoing, answer } = rawRequest(url, path, { headers, method });
  outgoing.end();
  return answer;
}

export const MULTIPART = { 'content-type': 'multipart/form-data; boundary=b' };
export const part = (name, content, file = '') =>
  `--b\r\nContent-Disposition: form-data; name="${name}"${file && `; filename="${file}"`}\r\n\r\n${content}`;
