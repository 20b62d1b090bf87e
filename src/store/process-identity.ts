import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

/** Who holds a lease. */
export interface ProcessIdentity {
  host: string;
  /** Tells apart containers that share a host name. */
  processSpace: string;
  pid: number;
}

function processSpace(): string {
  try {
    return readlinkSync('/proc/self/ns/pid');
  } catch {
    return '';
  }
}

export function thisProcess(): ProcessIdentity {
  return { host: hostname(), processSpace: processSpace(), pid: process.pid };
}

/** Only a process on this machine can be known dead. Any other has to let its lease expire. */
export function isKnownDead(other: ProcessIdentity): boolean {
  if (other.host !== hostname() || other.processSpace !== processSpace()) return false;
  try {
    process.kill(other.pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
