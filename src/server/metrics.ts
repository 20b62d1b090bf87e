import type { ServerResponse } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Services } from '../graphql/context.ts';
import { shareMetrics } from './worker-metrics.ts';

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
  /** What is the same for every process. */
  readonly #storeRegistry = new Registry();
  readonly #processText: () => Promise<string>;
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
    registers: [this.#storeRegistry],
  });
  readonly #batches = new Gauge({
    name: 'vargate_batches_unfinished',
    help: 'Batches queued or running, on all servers.',
    registers: [this.#storeRegistry],
  });

  constructor(services: Services, isWorker: boolean) {
    this.#services = services;
    const own = (): Registry => Registry.merge([this.#registry, processMetrics()]);
    this.#processText = isWorker ? shareMetrics(own()) : () => own().metrics();
  }

  count(route: string, status: number, milliseconds: number): void {
    this.#requests.inc({ route, status });
    this.#durations.observe({ route }, milliseconds / 1_000);
  }

  async send(response: ServerResponse): Promise<void> {
    const unfinished = await this.#services.batches.queue.countUnfinished().catch(() => undefined);
    this.#storeUp.set(Number(unfinished !== undefined));
    if (unfinished !== undefined) this.#batches.set(unfinished);
    const texts = await Promise.all([this.#storeRegistry.metrics(), this.#processText()]);
    response.setHeader('content-type', this.#registry.contentType).end(texts.join('\n'));
  }
}
