import { UserError } from '../../errors.ts';
import { decompress } from '../../formats/input/gzip.ts';
import type { Input } from '../../formats/input/input.ts';
import { openInput, shownUrl } from '../../formats/input/open-input.ts';
import { openBackup, restoreStore } from '../../store/backup/restore.ts';
import { restoreOldIndexes } from '../../store/writing/old-formats.ts';
import { spareFullCollections } from '../../v8-tuning.ts';
import { describeContents, megabytesListener } from '../backup-report.ts';
import { Progress, progressListener } from '../progress.ts';
import { say } from '../terminal.ts';
import { migrateIfOld, withStore } from '../with-store.ts';

export interface RestoreFlags {
  readonly migrate: boolean;
}

async function restoreFrom(input: Input, flags: RestoreFlags): Promise<void> {
  // A file that is no backup is refused before any store is created.
  const backup = await openBackup(await decompress(input.bytes()));
  const { meta, createdAt } = backup.manifest;
  await withStore(
    'maintenance',
    async (store) => {
      const progress = new Progress('restoring');
      const { onNotice, onProgress } = progressListener('restoring');
      const onIndexing = (variants: number, share: number): void => onProgress?.('indexing', variants, share);
      await restoreStore(store, backup, { onProgress: megabytesListener(progress), onIndexing, onNotice });
      await (flags.migrate ? migrateIfOld(store, 'maintenance') : restoreOldIndexes(store.written, meta.format));
      say(`Restored the backup of ${createdAt.toISOString()} in ${progress.seconds.toFixed(1)} s.`);
      for (const line of await describeContents(store, meta)) say(line);
    },
    { migrates: false },
  );
}

export async function restore(location: string, flags: RestoreFlags): Promise<void> {
  spareFullCollections();
  let input: Input | undefined;
  try {
    input = await openInput(location);
    await restoreFrom(input, flags);
  } catch (error) {
    if (!(error instanceof UserError && error.code === 'unreadable_file')) throw error;
    throw new UserError(error.code, `${shownUrl(location)}: ${error.message}`);
  } finally {
    input?.close();
  }
}
