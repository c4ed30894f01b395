import type { Shape } from '@shared/level/shapes'

export interface Course {
  rows: string
  inputs: string
  shapes: Shape[]
}

const createRoom = (...rows: string[]) =>
  [...Array<string>(5).fill('.'.repeat(16)), ...rows, '#'.repeat(16)].map((row) => `#${row}#`).join('\n')
const AIR = '.'.repeat(16)

export const SLOPE_COURSES: Record<string, Course> = {
  'slope cells': {
    rows: createRoom('..../\\..........', '.P./##\\.({#})./#'),
    inputs: '5- 170R 10- 50L 20LJ 130L',
    shapes: [],
  },
  'ramps and a one-way slope': {
    rows: createRoom(AIR, AIR, '.P..............'),
    inputs: '5- 170R 10- 170L',
    shapes: [
      {
        role: 'solid',
        points: [
          [3.3, 8],
          [5.9, 6.7],
          [7.2, 6.9],
          [8.6, 8],
        ],
      },
      {
        role: 'oneWay',
        points: [
          [9.4, 8],
          [17, 5.2],
        ],
      },
    ],
  },
  'a steep face, which it slides down and cannot climb': {
    rows: createRoom('....P...........', AIR, AIR, AIR, AIR, AIR),
    inputs: '70- 50L 15LJ 60-',
    shapes: [
      {
        role: 'solid',
        points: [
          [1, 11],
          [4.2, 6.4],
          [6.9, 11],
        ],
      },
    ],
  },
  'a sloped ceiling': {
    rows: createRoom("#######'........", "######'.........", AIR, '......P.........'),
    inputs: '5- 30J 40-',
    shapes: [],
  },
  'a conveyor and ice as shapes': {
    rows: createRoom('.P..............', AIR),
    inputs: '60- 45R 50-',
    shapes: [
      { role: 'conveyorRight', x: 1, y: 6, width: 5.3, height: 0.5 },
      { role: 'ice', x: 6.3, y: 6, width: 10.7, height: 0.5 },
    ],
  },
}
