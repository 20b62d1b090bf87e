import { csvLines } from '../../seed/csv.ts';
import { demoVariants } from '../../seed/demo.ts';

/** Every tenth demo variant as a table: full records, quick to load. */
export function demoSample() {
  return [...csvLines([...demoVariants()].filter((_, index) => index % 10 === 0))].join('');
}
