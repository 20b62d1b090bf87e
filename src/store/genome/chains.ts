import type { Collection } from 'mongodb';
import { Chain, unpackBlocks } from '../../genome/liftover.ts';
import type { Assembly } from '../../variant/chromosomes.ts';
import { type ImportEntry, isInForce, type Meta } from '../meta.ts';
import type { ChainDocument } from './chain-document.ts';

/** Of several chain files, the latest counts. */
export const chainImport = (meta: Meta): ImportEntry | undefined =>
  meta.imports.findLast((entry) => entry.kind === 'chain' && isInForce(entry));

/** Reads the chain when it is first needed, and keeps it for as long as it is in force. */
export class ChainCache {
  readonly #chains: Collection<ChainDocument>;
  #held: { readonly loadedAt: number; readonly chain: Promise<Chain | undefined> } | undefined;

  constructor(chains: Collection<ChainDocument>) {
    this.#chains = chains;
  }

  /** The assembly that the chain lifts from. Only a lift needs its blocks, which take some time to read. */
  async originOf(meta: Meta): Promise<Assembly | undefined> {
    const entry = chainImport(meta);
    if (entry && this.#held?.loadedAt === Number(entry.startedAt)) return (await this.#held.chain)?.from;
    return entry && (await this.#chains.findOne({ _id: entry.generation }, { projection: { from: 1 } }))?.from;
  }

  async of(meta: Meta): Promise<Chain | undefined> {
    const entry = chainImport(meta);
    if (!entry) return undefined;
    if (this.#held?.loadedAt !== Number(entry.startedAt)) {
      const chain = this.#chains
        .findOne({ _id: entry.generation })
        .then((found) =>
          found ? new Chain(found.from, unpackBlocks(new Int32Array(new Uint8Array(found.blocks).buffer))) : undefined,
        );
      chain.catch(() => (this.#held = undefined));
      this.#held = { loadedAt: Number(entry.startedAt), chain };
    }
    return this.#held.chain;
  }
}
