import { computed, ref, type Ref } from 'vue'
import type { Point, Region } from '@shared/level/level'

interface CameraOptions {
  /** The canvas's size in CSS pixels. */
  width: Readonly<Ref<number>>
  height: Readonly<Ref<number>>
  /** CSS pixels per level unit. */
  initialScale: number
  clampScale(scale: number): number
}

/** Pan and zoom for one canvas. "Screen" points are CSS pixels from the canvas's top-left corner. */
export function createCamera({ width, height, initialScale, clampScale }: CameraOptions) {
  /** The level point at the centre of the canvas. */
  const centre = ref<Point>({ x: 0, y: 0 })
  const scale = ref(initialScale)

  /** The visible region in level units, not rounded. */
  const visible = computed((): Region => {
    const [visibleWidth, visibleHeight] = [width.value / scale.value, height.value / scale.value]
    return {
      x: centre.value.x - visibleWidth / 2,
      y: centre.value.y - visibleHeight / 2,
      width: visibleWidth,
      height: visibleHeight,
    }
  })

  function toLevel({ x, y }: Point): Point {
    return { x: visible.value.x + x / scale.value, y: visible.value.y + y / scale.value }
  }

  function toScreen({ x, y }: Point): Point {
    return { x: (x - visible.value.x) * scale.value, y: (y - visible.value.y) * scale.value }
  }

  function centreOn({ x, y }: Point, newScale = scale.value): void {
    scale.value = clampScale(newScale)
    if (x !== centre.value.x || y !== centre.value.y) centre.value = { x, y }
  }

  /** Moves the view by (`dx`, `dy`) CSS pixels. */
  function panBy(dx: number, dy: number): void {
    centreOn({ x: centre.value.x + dx / scale.value, y: centre.value.y + dy / scale.value })
  }

  /** Zooms to `newScale`, keeping the level point under `screenAnchor` fixed. */
  function zoomTo(newScale: number, screenAnchor: Point = { x: width.value / 2, y: height.value / 2 }): void {
    const levelAnchor = toLevel(screenAnchor)
    const ratio = scale.value / clampScale(newScale)
    const { x, y } = centre.value
    centreOn(
      { x: levelAnchor.x + (x - levelAnchor.x) * ratio, y: levelAnchor.y + (y - levelAnchor.y) * ratio },
      newScale,
    )
  }

  return { centre, scale, visible, toLevel, toScreen, centreOn, panBy, zoomTo }
}
