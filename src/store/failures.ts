import {
  MongoNetworkError,
  MongoNotConnectedError,
  MongoServerError,
  MongoServerSelectionError,
  MongoTopologyClosedError,
} from 'mongodb';
import { UserError } from '../variant/errors.ts';

// Shutting down, stepping down, or unable to reach another member or shard.
const UNAVAILABLE_CODES = new Set([6, 7, 89, 91, 133, 189, 9001, 10107, 11600, 11602, 13435, 13436]);

export function isUnavailable(error: unknown): boolean {
  if (error instanceof MongoServerError) return UNAVAILABLE_CODES.has(Number(error.code));
  return [MongoNetworkError, MongoServerSelectionError, MongoTopologyClosedError, MongoNotConnectedError].some(
    (type) => error instanceof type,
  );
}

/** What users may be told of an error, or `undefined` when it has to be masked. */
export function asUserError(error: unknown): UserError | undefined {
  if (error instanceof UserError) return error;
  if (isUnavailable(error)) return new UserError('store_unavailable', 'the store is unreachable', { cause: error });
  return undefined;
}
