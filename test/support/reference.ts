// Position:                          101      110       120
export const SLICE = '>chr1:101-130\nGATCAGCAGCAGTTTTGACC\ngtacgtagct\n';
