import type { LevelDefinition, SceneOptions } from './level-scene'

export interface GameDefinition extends SceneOptions {
  /** Levels that the game's player can win. */
  levels: LevelDefinition[]
  /** A level whose goal is on a platform that is too high for the game's player. */
  unwinnableLevel: LevelDefinition
}

/** Rows of a level whose goal is on a platform `height` tiles above the floor. */
function createHighGoalRows(height: number): string[] {
  const emptyRows = Array.from({ length: height - 2 }, () => '................')
  return ['..........G.....', '........=====...', ...emptyRows, '..P.............', '################']
}

/** The scripts and the other scenes of each game are in the directory of its name. */
export const GAME_DEFINITIONS = {
  /** Godot's template controller. A hazard reloads the scene. */
  template: {
    tileSize: 32,
    legend: {
      P: { scene: 'player.tscn', name: 'Player' },
      o: { scene: 'coin.tscn', name: 'Coin' },
      '^': { scene: 'spikes.tscn', name: 'Spikes' },
      G: { scene: 'flag.tscn', name: 'Flag' },
    },
    levels: [
      {
        file: 'level_1.tscn',
        rows: [
          '..........................o.................',
          '.........................===................',
          '...........o..............................G.',
          '....................####......###.......####',
          '..P.....^^..........####......###..o....####',
          '#############.....######......####.#....####',
          '#############^^^^^######^^^^^^####^#^^^^####',
          '############################################',
        ],
      },
      {
        file: 'level_2.tscn',
        rows: [
          '#..................#',
          '#.G................#',
          '#####.....o........#',
          '#........===.......#',
          '#..................#',
          '#..............#####',
          '#......o...........#',
          '#.....###..===.....#',
          '#.................o#',
          '#..............#####',
          '#.P.....^^.....#####',
          '####################',
        ],
      },
    ],
    unwinnableLevel: { file: 'too_high.tscn', rows: createHighGoalRows(4) },
  },
  /** Acceleration, a double jump, computed constants and an autoload. A hazard moves the player to the start. */
  'double-jump': {
    tileSize: 16,
    legend: {
      P: { scene: 'actors/hero.tscn', name: 'Hero', offsetY: 8 },
      o: { scene: 'objects/gem.tscn', name: 'Gem' },
      '^': { scene: 'objects/lava.tscn', name: 'Lava' },
      G: { scene: 'objects/exit.tscn', name: 'Exit' },
    },
    levels: [
      {
        file: 'levels/level_1.tscn',
        rows: [
          '...........................o..................',
          '..............................................',
          '....................####...................G..',
          '..........o.........####.......##........#####',
          '....................####.......##........#####',
          '..P.................####.......##...o....#####',
          '#######.......##########.......##..##....#####',
          '#######^^^^^^^##########^^^^^^^##^^##^^^^#####',
          '##############################################',
        ],
      },
    ],
    unwinnableLevel: { file: 'levels/too_high.tscn', rows: createHighGoalRows(7) },
  },
  /** A state machine of nodes, with a wall slide and a wall jump. A hazard reloads the scene after a delay. */
  'wall-jump': {
    tileSize: 16,
    legend: {
      P: { scene: 'ninja/ninja.tscn', name: 'Ninja', offsetY: 8 },
      o: { scene: 'props/star.tscn', name: 'Star' },
      '^': { scene: 'props/thorns.tscn', name: 'Thorns' },
      G: { scene: 'props/finish.tscn', name: 'Finish' },
    },
    levels: [
      {
        file: 'stages/level_1.tscn',
        rows: [
          '..............#.......o...........',
          '..............#................G..',
          '..............#...#####....#######',
          '..............#...#####....#######',
          '..............#...#####^^^^#######',
          '..............#.o.################',
          '..............#...################',
          '..............#...################',
          '.......o......#...################',
          '..................################',
          '..P...^^^.........################',
          '##################################',
        ],
      },
    ],
    unwinnableLevel: { file: 'stages/too_high.tscn', rows: createHighGoalRows(5) },
  },
  /** A capsule on slopes of 45°. A hazard frees the player. */
  slopes: {
    tileSize: 32,
    legend: {
      P: { scene: 'scenes/walker.tscn', name: 'Player', offsetY: 16 },
      o: { scene: 'scenes/fruit.tscn', name: 'Fruit' },
      '^': { scene: 'scenes/kill_zone.tscn', name: 'KillZone' },
      G: { scene: 'scenes/goal.tscn', name: 'Goal' },
    },
    levels: [
      {
        file: 'scenes/level_1.tscn',
        rows: [
          '.............o........................G.',
          '..............................o......###',
          '........./##....##\\........../##.....###',
          '......../###....###\\..o...../###..##.###',
          '..P..../####....####\\....../####..##.###',
          '############....#######...######..##.###',
          '############^^^^#######^^^######^^##^###',
          '########################################',
        ],
      },
    ],
    unwinnableLevel: { file: 'scenes/too_high.tscn', rows: createHighGoalRows(5) },
  },
  /**
   * A tweened platform (F), a beam that its script resizes (B), a start that the level's script moves from P to S, and
   * a jump that is read in `_unhandled_input`.
   */
  tween: {
    tileSize: 16,
    levelScript: 'level.gd',
    legend: {
      P: { scene: 'robot.tscn', name: 'Robot', offsetY: 8 },
      S: { scene: 'entrance.tscn', name: 'Pad' },
      F: { scene: 'ferry.tscn', name: 'Ferry' },
      B: { scene: 'beam.tscn', name: 'Beam', properties: ['length_tiles = 7'] },
      o: { scene: 'coin.tscn', name: 'Coin' },
      '^': { scene: 'acid.tscn', name: 'Acid' },
      G: { scene: 'exit.tscn', name: 'Exit' },
    },
    levels: [
      {
        file: 'level_1.tscn',
        rows: [
          'P..........................................',
          '..............o................o...........',
          '...S.....................................G.',
          '#######..F.............####....B......#####',
          '#######................####...........#####',
          '#######^^^^^^^^^^^^^^^^####^^^^^^^^^^^#####',
          '###########################################',
        ],
      },
    ],
    unwinnableLevel: { file: 'too_high.tscn', rows: createHighGoalRows(4).map((row) => row.replace('.P', 'PS')) },
  },
} satisfies Record<string, GameDefinition>
