import type { Component } from 'vue'
import type { LevelDocument } from '@shared/editing/document'
import type { Point, Region } from '@shared/level/level'
import type { PaintFrame } from './painter'

export interface ToolEvent {
  document: LevelDocument
  /** In cells, not rounded. It may be outside the level. */
  point: Point
  /** The cell that contains `point`. */
  cell: Point
  shiftKey: boolean
  altKey: boolean
  /** Ctrl, or Cmd on macOS. */
  commandKey: boolean
}

/** Handlers for one press, drag and release. Its edits form one undo step, and Esc rolls them back. */
export interface Gesture {
  /** Label of the undo step. Defaults to the tool's `label`. */
  label?: string
  /** Bounds of the cells being painted or dragged. Published as `gestureRegion` in the canvas store. */
  region?: Region
  /** Status bar text that replaces the tool's `hint`. */
  getStatusText?(): string
  onMove?(event: ToolEvent): void
  onRelease?(event: ToolEvent): void
  onCancel?(): void
  /** Draws on the top layer after each move. */
  paint?(frame: PaintFrame): void
}

/** The default export of a `tools/*.tool.ts` file. It gets a toolbox button and a command. */
export interface Tool {
  id: string
  label: string
  icon: Component
  /** One line of usage text for the status bar. */
  hint: string
  keys?: string[]
  /** Sort key in the toolbox, with a divider at each multiple of 100. The lowest is the default tool. */
  order: number
  /** Whether it is listed under More tools, instead of having a button of its own. */
  isAdvanced?: boolean
  /** CSS cursor. Defaults to `crosshair`. */
  cursor?: string | ((event: ToolEvent) => string)
  /** Whether it paints on the active layer. Enables the keymap's modifiers for lines, fills and picking. */
  isPaintTool?: boolean
  /** Whether the toolbox's `brushSize` applies. */
  usesBrushSize?: boolean
  /** Whether it creates or moves platforms. If so, reachable landing cells are shaded during its gesture. */
  showsReach?: boolean
  /** Returns no gesture if the action is complete on press. */
  onPress(event: ToolEvent): Gesture | void
  /** Draws a preview of the effect of `onPress` at `event`. */
  drawPreview?(frame: PaintFrame, event: ToolEvent): void
}

export const defineTool = (tool: Tool): Tool => tool
