import type { Component } from 'vue'

export interface UiItem {
  component: Component
  order?: number
  side?: 'left' | 'centre' | 'right'
}

export interface Panel extends UiItem {
  id: string
  title: string
  /** Shown in the command palette. */
  icon: Component
  /** Whether the level has any use for the panel. If not, it has no tab until its command opens it. */
  isRelevant?(): boolean
  /** A count shown on the panel's tab. */
  getBadgeCount?(): number
}

/** A button of the palette that runs the command `id`. */
export interface Swatch {
  id: string
  label: string
  /** Sort key in the palette, with a divider at each multiple of 100. */
  order: number
  /** Its heading in the palette's More list. A swatch without one has a button of its own. */
  group?: string
  /** Draws the icon in a unit square. */
  draw(context: CanvasRenderingContext2D, isDark: boolean): void
}

/** Evidence against a proved goal, which replaces the verdict in the toolbar. */
export interface GoalWarning {
  order?: number
  getWarning(): { text: string; detail: string } | undefined
}

/** What a `*.ui.ts` file adds to the window. */
export interface UiContribution {
  /** Tabs of the right dock. */
  panels?: Panel[]
  swatches?: Swatch[]
  /** Rows of the shape inspector. Each takes the prop `shape`, and emits `update` with the components to change. */
  shapeFields?: UiItem[]
  /** Sections at the top of the Problems panel. */
  verdictSections?: UiItem[]
  goalWarnings?: GoalWarning[]
  toolbar?: UiItem[]
  status?: UiItem[]
  /** The column left of the canvas. */
  rail?: UiItem[]
  /** Stacked over the bottom of the canvas. */
  strips?: UiItem[]
  /** Floating over the canvas. Each positions itself. */
  overlays?: UiItem[]
  /** Shown on each level in the sidebar, and given its `path`. */
  levelBadges?: UiItem[]
  /** Always mounted. */
  dialogs?: UiItem[]
  /** Runs once, when the window starts. */
  setup?(): void
}

export const defineUi = (ui: UiContribution): UiContribution => ui
