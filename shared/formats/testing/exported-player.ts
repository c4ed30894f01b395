import ts from 'typescript'
import { CELL_KINDS } from '../../level/cells'
import type { Level } from '../../level/level'
import { getShapeVertices } from '../../level/shapes'
import type { Profile } from '../../physics/profile'
import { exportController } from '../controller/engines'

interface ExportedBody {
  x: number
  y: number
  place(column: number, row: number): void
  isSupported(): boolean
}

interface ExportedMotion {
  vx: number
  vy: number
  grounded: boolean
  verticalState: number
  step(buttons: number): void
  hurtboxTouches(kind: string): boolean
  gainAbility(values: Profile['values']): void
}

interface ExportedModule {
  TUNING: object
  TileBody: new (tuning: object, getCellKind: (x: number, y: number) => string, shapes: object[]) => ExportedBody
  PlayerMotion: new (tuning: object, body: ExportedBody) => ExportedMotion
  Recorder: new () => { record(motion: ExportedMotion): void; csv(): string }
}

/** Compiles the TypeScript controller for `level`, and places its player at the start. Every edge is a wall. */
export async function createExportedPlayer(profile: Profile, level: Level) {
  const [{ content }] = await exportController(profile, 'typescript', level)
  const module = {} as ExportedModule
  const options = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 }
  new Function('exports', ts.transpile(content as string, options))(module)
  const { width, height, cells } = level
  const getCellKind = (x: number, y: number) =>
    x >= 0 && x < width && y >= 0 && y < height ? CELL_KINDS[cells[y * width + x]].id : 'edge'
  const shapes = level.shapes.map((shape) => ({
    kind: shape.role,
    points: getShapeVertices(shape),
    springSpeed: shape.springSpeed,
  }))
  const body = new module.TileBody(module.TUNING, getCellKind, shapes)
  const motion = new module.PlayerMotion(module.TUNING, body)
  const start = level.entities.find(({ kind }) => kind === 'start')!
  body.place(start.x, start.y)
  motion.grounded = body.isSupported()

  /** Plays one tick, which ends with gaining any `abilityValues`. Returns the row that `findFirstMismatch` takes. */
  function playTick(buttons: number, abilityValues?: Profile['values']): number[] {
    motion.step(buttons)
    if (abilityValues) motion.gainAbility(abilityValues)
    return [body.x, body.y, motion.vx, motion.vy, +motion.grounded, +motion.hurtboxTouches('spring')]
  }
  return { motion, playTick, recorder: new module.Recorder() }
}
