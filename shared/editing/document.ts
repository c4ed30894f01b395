import { InputError } from '../errors'
import { countTileSlots } from '../level/art'
import { applyEntityTypes, type EntityType } from '../level/entity-types'
import type { Level, Region } from '../level/level'
import { LIMITS } from '../limits'
import { computeAutoTileEdits } from './auto-tile'
import { editGrid, type PaintSource } from './edit-grid'
import { editFields, mergeChanges, NO_CHANGE, invertChange, type LevelChange, type LevelEdit } from './edits'
import { getRowSpans, type RowSpan } from '../level/geometry'
import { getCollisionGrid, type LayerGrid } from './grid'

export type { LevelChange } from './edits'

/** The oldest undo steps are dropped beyond either limit. */
export const HISTORY_LIMIT = { steps: 1000, bytes: 256 * 1024 * 1024 } as const

/** An already applied change to state outside the level. */
export interface UndoableAction {
  undo(): void
  redo(): void
}

interface HistoryStep {
  label: string
  edits: LevelEdit[]
  bytes: number
  /** The document's `version` before and after the step. */
  versionBefore: number
  versionAfter: number
}

/**
 * A level and its undo history. `level` keeps its identity, and only this class mutates it. Grids are written in place;
 * every other field is replaced, never mutated. A document must not be made reactive.
 */
export class LevelDocument {
  /** Incremented on every notification of the listeners. */
  revision = 0
  /** Identifies the level's current content. Undoing to earlier content restores its version. */
  version = 0
  private lastVersion = 0
  private savedVersion: number | null = 0
  private readonly undoStack: HistoryStep[] = []
  private readonly redoStack: HistoryStep[] = []
  private openStep: HistoryStep | null = null
  private pendingChange: LevelChange | null = null
  private entityTypes: readonly EntityType[] = []
  private readonly listeners = new Set<(change: LevelChange) => void>()

  constructor(readonly level: Level) {}

  get isDirty(): boolean {
    return this.version !== this.savedVersion
  }

  get hasOpenGesture(): boolean {
    return this.openStep !== null
  }

  /** The label of the step that `undo` would revert, or null. */
  get undoLabel(): string | null {
    return this.undoStack.at(-1)?.label ?? null
  }

  get redoLabel(): string | null {
    return this.redoStack.at(-1)?.label ?? null
  }

  /** `version` is the version that was written, read before the write began, or null if no file has this content. */
  markSaved(version: number | null = this.version): void {
    this.savedVersion = version
    this.notifyListeners(NO_CHANGE)
  }

  /** Subscribes `listener`, and returns a function that unsubscribes it. */
  onChange(listener: (change: LevelChange) => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  /**
   * From now on, entities follow `types`, whether an edit or an undo adds them. This is no undo step.
   * `entities` are the level's entities from before a change of the types that is being undone.
   */
  setEntityTypes(types: readonly EntityType[], entities = this.level.entities): void {
    this.entityTypes = types
    const change = this.updateTypedEntities(entities)
    if (change !== NO_CHANGE) this.notifyListeners(change)
  }

  setFields(fields: Partial<Level>, label: string, changeDetails?: Pick<LevelChange, 'splices'>): void {
    // A level over the limit could be saved, but not loaded again.
    const exceedsTileLimit = (layers: Level['art']['layers']) =>
      countTileSlots(layers) > Math.max(LIMITS.artTiles, countTileSlots(this.level.art.layers))
    if (fields.art && exceedsTileLimit(fields.art.layers))
      throw new InputError(`The art layers would hold more than ${LIMITS.artTiles} tiles. Delete a layer first.`)
    this.transact(label, () => this.addEdit(editFields(this.level, fields, changeDetails)))
  }

  /** Replaces every field with that of `level`. Outside `transact` it is a separate undo step. */
  replaceLevel(level: Level, label: string): void {
    if (!this.pendingChange) this.commitGesture()
    // Optional fields that `level` lacks must be cleared too.
    const clearedFields = Object.fromEntries(Object.keys(this.level).map((field) => [field, undefined]))
    this.setFields({ ...clearedFields, ...level }, label)
  }

  /** Writes `source` to `spans` of the collision grid or a tile layer. A collision edit also updates the auto-tiles. */
  paintGrid(grid: LayerGrid, spans: readonly RowSpan[], source: PaintSource, label: string): void {
    this.transact(label, () => {
      const edit = editGrid(this.level, grid, spans, source)
      this.addEdit(edit)
      if (edit?.change.affectsPhysics) this.updateAutoTiles(edit.change.region ?? undefined)
    })
  }

  /** Sets the collision cells in `region` to values of `Cell`. */
  paintCells(region: Region, source: PaintSource, label: string): void {
    this.paintGrid(getCollisionGrid(this.level), getRowSpans(region), source, label)
  }

  updateAutoTiles(region?: Region): void {
    this.transact('Auto-tile', () => computeAutoTileEdits(this.level, region).forEach((edit) => this.addEdit(edit)))
  }

  /** Adds an applied `action`, such as a profile edit, to the history. It does not change `version`. */
  recordAction(label: string, action: UndoableAction): void {
    this.transact(label, () =>
      this.addEdit({ change: NO_CHANGE, bytes: 0, undo: () => action.undo(), redo: () => action.redo() }),
    )
  }

  /** Groups the edits in `body` into one undo step, or into the open gesture, and notifies the listeners once. */
  transact(label: string, body: () => void): void {
    if (this.pendingChange) return body()
    const isStandalone = !this.openStep
    if (isStandalone) this.beginGesture(label)
    this.pendingChange = NO_CHANGE
    try {
      body()
      if (isStandalone) this.commitGesture()
    } catch (error) {
      this.rollbackGesture()
      throw error
    } finally {
      const change = this.pendingChange
      this.pendingChange = null
      if (isStandalone || change !== NO_CHANGE) this.notifyListeners(change)
    }
  }

  /** Like `transact`, but returns a function that applies the inverse edits. It is valid only until the next edit. */
  transactReversibly(label: string, body: () => void): () => void {
    let edits: LevelEdit[] = []
    this.transact(label, () => {
      const firstEditIndex = this.openStep?.edits.length
      body()
      edits = this.openStep?.edits.slice(firstEditIndex).reverse() ?? []
    })
    return () =>
      this.transact(label, () => {
        for (const { change, undo, redo } of edits) {
          undo()
          this.addEdit({ change: invertChange(change), bytes: 0, undo: redo, redo: undo })
        }
      })
  }

  /** Opens a gesture. Its edits apply immediately, and become one undo step at `commitGesture`. */
  beginGesture(label: string): void {
    this.commitGesture()
    this.openStep = { label, edits: [], bytes: 0, versionBefore: this.version, versionAfter: this.version }
  }

  commitGesture(label?: string): void {
    const step = this.openStep
    this.openStep = null
    if (!step?.edits.length) return
    step.label = label ?? step.label
    this.redoStack.length = 0
    this.undoStack.push(step)
    this.trimHistory()
    this.notifyListeners(NO_CHANGE)
  }

  /** Reverts the open gesture without adding an undo step. */
  rollbackGesture(): void {
    const step = this.openStep
    this.openStep = null
    if (step) this.applyStep(step, 'undo')
  }

  /** Reverts the open gesture's edits and applies those in `body` instead, as for each pointer move of a drag. */
  reviseGesture(body: () => void): void {
    const label = this.openStep?.label
    if (label === undefined) return
    this.transact(label, () => {
      this.rollbackGesture()
      this.beginGesture(label)
      body()
    })
  }

  undo(): void {
    if (this.openStep?.edits.length) return this.rollbackGesture()
    const step = this.undoStack.pop()
    if (!step) return
    this.openStep = null
    this.redoStack.push(step)
    this.applyStep(step, 'undo')
  }

  redo(): void {
    this.commitGesture()
    const step = this.redoStack.pop()
    if (!step) return
    this.undoStack.push(step)
    this.applyStep(step, 'redo')
  }

  private addEdit(edit: LevelEdit | null): void {
    if (!edit || !this.openStep) return
    this.openStep.edits.push(edit)
    this.openStep.bytes += edit.bytes
    if (edit.change.fields.length) {
      this.version = ++this.lastVersion
      this.openStep.versionAfter = this.version
    }
    this.notifyListeners(edit.change)
  }

  /** Enforces HISTORY_LIMIT. The latest step is kept regardless of its size. */
  private trimHistory(): void {
    const { undoStack } = this
    let bytes = undoStack.reduce((sum, step) => sum + step.bytes, 0)
    while (undoStack.length > HISTORY_LIMIT.steps || (bytes > HISTORY_LIMIT.bytes && undoStack.length > 1))
      bytes -= undoStack.shift()?.bytes ?? 0
  }

  private applyStep(step: HistoryStep, direction: 'undo' | 'redo'): void {
    const edits = direction === 'undo' ? step.edits.toReversed() : step.edits
    for (const edit of edits) edit[direction]()
    this.version = direction === 'undo' ? step.versionBefore : step.versionAfter
    const change = step.edits.map((edit) => edit.change).reduce(mergeChanges, NO_CHANGE)
    this.notifyListeners(direction === 'undo' ? invertChange(change) : change)
  }

  private updateTypedEntities(sourceEntities = this.level.entities): LevelChange {
    const entities = applyEntityTypes({ ...this.level, entities: sourceEntities }, this.entityTypes)
    return editFields(this.level, { entities })?.change ?? NO_CHANGE
  }

  private notifyListeners(change: LevelChange): void {
    if (this.pendingChange) {
      this.pendingChange = mergeChanges(this.pendingChange, change)
      return
    }
    const fullChange = change.fields.includes('entities') ? mergeChanges(change, this.updateTypedEntities()) : change
    this.revision++
    for (const listener of this.listeners) listener(fullChange)
  }
}
