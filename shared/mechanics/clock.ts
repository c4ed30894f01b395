import { declareState } from '../physics/player'
import { defineMechanic } from './mechanic'

declare module '../physics/player' {
  interface Player {
    /** The level's clock. It stays 0 in a level in which nothing depends on time. Frozen ticks do not count. */
    tick: number
  }
}

/** Counts ticks for the shapes that move or crumble. */
export const clock = defineMechanic({
  id: 'clock',
  cells: [],
  flags: 0,
  isUsedIn: ({ shapes }) => shapes.some(({ path, crumble }) => path ?? crumble),
  stateFields: declareState({ tick: { initial: 0 } }),
  deactivate(player) {
    player.tick = 0
  },

  simulate: () => ({
    onTickStart(player) {
      player.tick++
      return false
    },
  }),

  bound: () => ({}),
})
