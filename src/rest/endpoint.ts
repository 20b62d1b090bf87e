import type { IncomingMessage, ServerResponse } from 'node:http';
import { Context, type Services } from '../graphql/context.ts';
import { quote, UserError } from '../variant/errors.ts';
import { Parameters } from './parameters.ts';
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
  services: Services,
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
  search: string,
): Promise<void> {
  for (const { route, pattern } of MATCHERS) {
    const match = pattern.exec(path);
    if (!match) continue;
    if ((request.method === 'HEAD' ? 'GET' : request.method) !== route.method) {
      response.setHeader('allow', route.method === 'GET' ? 'GET, HEAD' : route.method);
      throw new UserError('method_not_allowed', `${route.path} answers ${route.method} only`);
    }
    const parameters = new Parameters(search, route.parameters);
    return route.handle({
      id: decodeSegment(match[1] ?? ''),
      parameters,
      context: new Context(services),
      request,
      response,
    });
  }
  throw new UserError('route_not_found', `there is no route ${quote(path)}`);
}
