/** In tiles. A box within this distance of a cell boundary is flush with it, and does not overlap the cell. */
export const EPSILON = 1e-6
/** In tiles. A depth that counts as an overlap, but is not visible. */
export const MIN_PENETRATION = 1e-4
