import cluster from 'node:cluster';
import type { ServerResponse } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Services } from '../graphql/context.ts';

const BUCKET_SECONDS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 5, 30];

let processRegistry: Registry | undefined;

/** These collectors cannot be stopped, so a process has one set, and only once someone asks. */
function processMetrics(): Registry {
  if (!processRegistry) {
    processRegistry = new Registry();
    collectDefaultMetrics({ register: processRegistry });
  }
  return processRegistry;
}

/** Prometheus metrics. Routes are named by template, so no label holds a client's text. */
export class Metrics {
  readonly #services: Services;
  readonly #registry = new Registry();
  readonly #requests = new Counter({
    name: 'vargate_http_requests_total',
    help: 'Requests answered.',
    labelNames: ['route', 'status'],
    registers: [this.#registry],
  });
  readonly #durations = new Histogram({
    name: 'vargate_http_request_duration_seconds',
    help: 'Time from the request to the end of its answer.',
    labelNames: ['route'],
    buckets: BUCKET_SECONDS,
    registers: [this.#registry],
  });
  readonly #storeUp = new Gauge({
    name: 'vargate_store_up',
    help: '1 when MongoDB answers, else 0.',
    registers: [this.#registry],
  });
  readonly #batches = new Gauge({
    name: 'vargate_batches_unfinished',
    help: 'Batches queued or running, on all servers.',
    registers: [this.#registry],
  });

  constructor(services: Services) {
    this.#services = services;
  }

  count(route: string, status: number, milliseconds: number): void {
    this.#requests.inc({ route, status });
    this.#durations.observe({ route }, milliseconds / 1_000);
  }

  async send(response: ServerResponse): Promise<void> {
    const unfinished = await this.#services.batches.queue.countUnfinished().catch(() => undefined);
    this.#storeUp.set(Number(unfinished !== undefined));
    if (unfinished !== undefined) this.#batches.set(unfinished);
    const all = Registry.merge([this.#registry, processMetrics()]);
    // A scrape reaches one worker, whose counters must not pass for another's.
    if (cluster.worker) all.setDefaultLabels({ worker: cluster.worker.id });
    const text = await all.metrics();
    response.setHeader('content-type', all.contentType).end(text);
  }
}
