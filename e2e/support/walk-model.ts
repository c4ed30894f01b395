/** The contents of a project's editable fields, by `FILE FIELD`, as in `a title` or `hero jumpHeight`. */
export type FieldValues = Record<string, string>

/** An undo step. It sets some fields to these values. */
type UndoStep = { changes: FieldValues }

/** The expected state of a project: its initial values, with every step that is not undone applied in order. */
export class WalkModel {
  private appliedSteps: UndoStep[] = []
  private readonly histories: Record<string, { undoStack: UndoStep[]; redoStack: UndoStep[] }> = {}
  /** The stems of the files that any step has modified. */
  readonly editedFiles = new Set<string>()

  constructor(private readonly initialValues: FieldValues) {}

  get values(): FieldValues {
    return Object.assign({}, this.initialValues, ...this.appliedSteps.map(({ changes }) => changes))
  }

  getHistory(level: string) {
    return (this.histories[level] ??= { undoStack: [], redoStack: [] })
  }

  addStep(level: string, changes: FieldValues): void {
    const step = { changes }
    const history = this.getHistory(level)
    history.undoStack.push(step)
    history.redoStack = []
    this.appliedSteps.push(step)
    for (const key of Object.keys(changes)) this.editedFiles.add(key.split(' ')[0])
  }

  /** Setting a field to its current value adds no step. */
  setValue(level: string, key: string, value: string): void {
    if (this.values[key] !== value) this.addStep(level, { [key]: value })
  }

  undo(level: string): void {
    const { undoStack, redoStack } = this.getHistory(level)
    const step = undoStack.pop()
    if (step) redoStack.push(step)
    this.appliedSteps = this.appliedSteps.filter((appliedStep) => appliedStep !== step)
  }

  redo(level: string): void {
    const { undoStack, redoStack } = this.getHistory(level)
    const step = redoStack.pop()
    if (!step) return
    undoStack.push(step)
    this.appliedSteps.push(step)
  }
}
