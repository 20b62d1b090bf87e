import { expect } from 'vitest';

export function clientOf(url) {
  async function request(path, init) {
    const response = await fetch(url + path, init);
    const text = await response.text();
    const isJson = /^application\/(?:[\w-]+\+)?json/.test(response.headers.get('content-type') ?? '') && text !== '';
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  }

  async function get(path) {
    const { status, body, text } = await request(path);
    expect(status, `${path}: ${text.slice(0, 300)}`).toBe(200);
    return body ?? text;
  }

  async function graphql(query, variables) {
    const headers = { 'content-type': 'application/json' };
    return (await request('/graphql', { method: 'POST', headers, body: JSON.stringify({ query, variables }) })).body;
  }

  async function data(query, variables) {
    const result = await graphql(query, variables);
    expect(result.errors).toBeUndefined();
    return result.data;
  }

  return {
    url,
    request,
    get,
    graphql,
    data,
    record: (id) => get(`/v1/variants/${encodeURIComponent(id)}?defaults=false`),
    ids: async (path) => (await get(path)).data.map((row) => row.variant_vcf),
  };
}
