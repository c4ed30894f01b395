import type { Point } from '@shared/level/level'
import type { Pose } from '@shared/playtest/pose'

/** Limb positions and expression of the character, facing right. Lengths are in body widths, with y downward. */
export interface Stance {
  /** Vertical scale factor. The width is divided by it. */
  stretch: number
  /** Forward rotation in radians. */
  leanAngle: number
  /** Height above the ground. */
  verticalOffset: number
  /** Back and front foot, relative to the centre of the bottom edge. */
  feet: [Point, Point]
  /** Back and front hand, relative to the centre of the body. */
  hands: [Point, Point]
  /** Direction in which the scarf and the crest point. */
  trailDirection: Point
  eyeOffsetY: number
  eyes: 'open' | 'wide' | 'fierce' | 'happy' | 'crossed' | 'hidden'
  mouth: 'smile' | 'open' | 'flat'
}

const createPointPair = (backX: number, backY: number, frontX: number, frontY: number): [Point, Point] => [
  { x: backX, y: backY },
  { x: frontX, y: frontY },
]

const DEFAULT_STANCE: Stance = {
  stretch: 1,
  leanAngle: 0,
  verticalOffset: 0,
  feet: createPointPair(-0.2, 0, 0.22, 0),
  hands: createPointPair(-0.43, 0.2, 0.47, 0.2),
  trailDirection: { x: -0.25, y: 0.9 },
  eyeOffsetY: 0,
  eyes: 'open',
  mouth: 'smile',
}

/** The phase of the run and climb cycles depends on `position`, so that the feet do not slide at any speed. */
const STANCE_OVERRIDES: Record<Pose, (position: Point, seconds: number) => Partial<Stance>> = {
  stand: (_, seconds) => ({ stretch: 1 + 0.02 * Math.sin(seconds * 3) }),
  run({ x }) {
    const [swing, lift] = [Math.sin(x * 3.2), Math.cos(x * 3.2)]
    return {
      leanAngle: 0.12,
      verticalOffset: 0.05 * Math.abs(lift),
      feet: createPointPair(-0.3 * swing, Math.min(0, 0.16 * lift), 0.3 * swing, Math.min(0, -0.16 * lift)),
      hands: createPointPair(-0.36 + 0.12 * swing, 0.18, 0.42 - 0.1 * swing, 0.18),
      trailDirection: { x: -1, y: 0.1 },
    }
  },
  skid: () => ({
    leanAngle: 0.26,
    stretch: 0.93,
    feet: createPointPair(-0.42, 0, 0.05, 0),
    trailDirection: { x: -0.5, y: -0.7 },
    mouth: 'flat',
  }),
  rise: () => ({
    stretch: 1.12,
    feet: createPointPair(-0.2, 0.03, 0.22, -0.1),
    hands: createPointPair(-0.48, 0.26, 0.52, -0.3),
    trailDirection: { x: -0.6, y: 0.9 },
    eyeOffsetY: -1,
  }),
  fall: () => ({
    stretch: 1.03,
    feet: createPointPair(-0.3, -0.04, 0.32, 0),
    hands: createPointPair(-0.58, -0.24, 0.58, -0.24),
    trailDirection: { x: -0.6, y: -0.9 },
    eyeOffsetY: 1,
    eyes: 'wide',
    mouth: 'open',
  }),
  slide: () => ({
    leanAngle: -0.1,
    feet: createPointPair(0.08, 0, 0.36, -0.14),
    hands: createPointPair(-0.48, 0.05, 0.44, -0.42),
    trailDirection: { x: -0.5, y: -1 },
    eyeOffsetY: 1,
    mouth: 'flat',
  }),
  swim(_, seconds) {
    const kick = 0.1 * Math.sin(seconds * 11)
    return {
      leanAngle: 0.4,
      feet: createPointPair(-0.3, kick, 0.02, -kick),
      hands: createPointPair(-0.46, 0.1 - kick, 0.56, kick * 1.5),
      trailDirection: { x: -1, y: -0.3 },
      mouth: 'open',
    }
  },
  climb({ y }) {
    const limbOffset = 0.14 * Math.sin(y * 5)
    return {
      feet: createPointPair(-0.2, Math.min(0, limbOffset), 0.2, Math.min(0, -limbOffset)),
      hands: createPointPair(-0.48, -0.24 - limbOffset, 0.48, -0.24 + limbOffset),
      trailDirection: { x: 0.1, y: 1 },
      eyes: 'hidden',
    }
  },
  dash: () => ({
    stretch: 0.82,
    leanAngle: 0.3,
    feet: createPointPair(-0.46, -0.08, -0.2, 0),
    hands: createPointPair(-0.56, 0, 0.6, 0.05),
    trailDirection: { x: -1.5, y: 0 },
    eyes: 'fierce',
    mouth: 'flat',
  }),
  won: (_, seconds) => ({
    verticalOffset: 0.3 * Math.abs(Math.sin(seconds * 6)),
    hands: createPointPair(-0.56, -0.36, 0.56, -0.36),
    eyes: 'happy',
    mouth: 'open',
  }),
  dead: () => ({ stretch: 0.85, hands: createPointPair(-0.58, 0, 0.58, 0), eyes: 'crossed', mouth: 'flat' }),
}

export const getStance = (pose: Pose, position: Point, seconds: number): Stance => ({
  ...DEFAULT_STANCE,
  ...STANCE_OVERRIDES[pose](position, seconds),
})
