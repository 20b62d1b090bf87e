import type { IncomingMessage, ServerResponse } from 'node:http';
import { Context } from '../graphql/context.ts';
import type { Store } from '../store/store.ts';
import { quote, UserError } from '../variant/errors.ts';
import { Parameters } from './parameters.ts';
import { sendJson } from './responses.ts';
import { ROUTES } from './routes.ts';

const MATCHERS = ROUTES.map((route) => ({
  route,
  pattern: new RegExp(`^${route.path.replaceAll('.', '\\.').replace(/\{\w+\}/, '([^/]+)')}/?$`),
}));

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new UserError('invalid_parameter', `the path segment ${quote(segment)} is not valid percent-encoding`);
  }
}

/** Answers a request from the route table, or throws. */
export async function answerRest(
  store: Store,
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
  search: string,
): Promise<void> {
  for (const { route, pattern } of MATCHERS) {
    const match = pattern.exec(path);
    if (!match) continue;
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.setHeader('allow', 'GET, HEAD');
      throw new UserError('method_not_allowed', `${route.path} answers GET and HEAD only`);
    }
    const parameters = new Parameters(search, route.parameters);
    const body = await route.answer({ id: decodeSegment(match[1] ?? ''), parameters, context: new Context(store) });
    return sendJson(response, 200, body);
  }
  throw new UserError('route_not_found', `there is no route ${quote(path)}`);
}
