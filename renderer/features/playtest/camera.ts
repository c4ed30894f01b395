import { isSamePoint } from '@shared/level/geometry'
import { containsPoint, type Level, type Point } from '@shared/level/level'
import { followPlayer } from '@shared/playtest/camera'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { SCALE, useViewport } from '@renderer/canvas/viewport-store'

/** CSS pixels per cell below which the character is too small to play. */
const MIN_PLAYABLE_SCALE = 12
const MIN_VISIBLE_CELLS = 8
/** Height at the top and at the bottom that the palette and the play controls cover, in CSS pixels. */
const CONTROLS_INSET_PIXELS = 70

/** Moves the viewport to follow the player, and can restore the initial view. */
export class PlaytestCamera {
  private readonly viewport = useViewport()
  private readonly initialView = { centre: this.viewport.centre, scale: this.viewport.scale }
  private target: Point | null = null
  private isAtRest = false

  /** Does nothing if `target` is already visible at a playable scale. */
  revealTarget(target: Point, level: Level): void {
    const { viewport } = this
    const isPlayable = viewport.scale >= MIN_PLAYABLE_SCALE && viewport.visible.width >= MIN_VISIBLE_CELLS
    if (isPlayable && containsPoint(viewport.visible, target.x, target.y)) return
    viewport.centreOn(target, isPlayable ? viewport.scale : SCALE.normal * 0.75)
    this.followTarget(target, level, Infinity)
  }

  /** Does nothing during a gesture, or while at rest on an unchanged `target`, so that the user can pan. */
  followTarget(target: Point, level: Level, seconds: number): void {
    const { viewport } = this
    if (useCanvas().gesture || (this.isAtRest && this.target && isSamePoint(target, this.target))) return
    const { width, height } = viewport.visible
    const unobscuredSize = {
      width,
      height: Math.max(height - (2 * CONTROLS_INSET_PIXELS) / viewport.scale, height / 2),
    }
    const centre = followPlayer(viewport.centre, target, unobscuredSize, level, seconds)
    this.isAtRest = seconds > 0 && isSamePoint(centre, viewport.centre)
    this.target = target
    viewport.centreOn(centre)
  }

  restoreView(): void {
    this.viewport.centreOn(this.initialView.centre, this.initialView.scale)
  }
}
