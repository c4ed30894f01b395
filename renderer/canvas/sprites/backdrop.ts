import type { Level, Region } from '@shared/level/level'
import { getPalette } from './palette'
import { sampleNoise } from '@shared/numbers'
import { fillBox, fillEllipse, type Context2D } from './primitives'

/** Size in cells of one sky tile. Each has at most one cloud and, in the dark theme, four stars. */
const SKY_TILE_SIZE = { width: 11, height: 5 }

function drawHills(
  context: Context2D,
  colour: string,
  region: Region,
  baseY: number,
  amplitude: number,
  frequency: number,
): void {
  if (region.y + region.height < baseY - 2 * amplitude) return
  const bottom = Math.max(region.y + region.height, baseY) + 1
  context.fillStyle = colour
  context.beginPath()
  context.moveTo(region.x, bottom)
  for (let x = region.x; x <= region.x + region.width; x += 0.5)
    context.lineTo(
      x,
      baseY - amplitude * (1 + 0.55 * Math.sin(x * frequency + amplitude) + 0.3 * Math.sin(x * frequency * 2.3 + 1)),
    )
  context.lineTo(region.x + region.width, bottom)
  context.fill()
}

function drawCloud(context: Context2D, colour: string, x: number, y: number): void {
  context.fillStyle = colour
  context.beginPath()
  context.roundRect(x, y + 0.7, 4, 0.9, 0.45)
  context.roundRect(x + 0.7, y + 0.1, 1.5, 1.5, 0.75)
  context.roundRect(x + 1.8, y + 0.35, 1.4, 1.2, 0.6)
  context.fill()
}

/** Fills a region with the sky gradient. `context` uses cells as its unit. */
function drawSkyGradient(context: Context2D, level: Level, { x, y, width, height }: Region, isDark: boolean): void {
  const colours = getPalette(isDark)
  const gradient = context.createLinearGradient(0, 0, 0, level.height)
  gradient.addColorStop(0, colours.skyTop)
  gradient.addColorStop(1, colours.skyBottom)
  context.fillStyle = gradient
  context.fillRect(x, y, width, height)
}

function drawScenery(context: Context2D, level: Level, region: Region, isDark: boolean): void {
  const colours = getPalette(isDark)
  for (
    let row = Math.floor(region.y / SKY_TILE_SIZE.height);
    row * SKY_TILE_SIZE.height < region.y + region.height;
    row++
  )
    for (
      let column = Math.floor(region.x / SKY_TILE_SIZE.width);
      column * SKY_TILE_SIZE.width < region.x + region.width;
      column++
    ) {
      const [x, y] = [column * SKY_TILE_SIZE.width, row * SKY_TILE_SIZE.height]
      const getNoise = (sampleIndex: number) => sampleNoise(column * 16 + sampleIndex, row)
      for (let starIndex = 3; isDark && starIndex < 11; starIndex += 2)
        fillEllipse(
          context,
          colours.star,
          x + 0.2 + getNoise(starIndex) * 10.6,
          y + 0.2 + getNoise(starIndex + 1) * 4.6,
          starIndex * 0.003 + 0.02,
        )
      if (getNoise(0) < 0.5 && y < level.height - 9)
        drawCloud(context, colours.cloud, x + getNoise(1) * 7, y + getNoise(2) * 3.4)
    }
  const amplitude = Math.min(level.height / 6, 3.2)
  drawHills(context, colours.farHills, region, level.height - amplitude * 0.9, amplitude, 0.21)
  drawHills(context, colours.nearHills, region, level.height - amplitude * 0.5, amplitude * 0.65, 0.33)
}

/** Draws the sky, or a plain background if the level's art has a background colour or replaces the collision view. */
export function drawBackdrop(
  context: Context2D,
  level: Level,
  region: Region,
  isDark: boolean,
  { includesScenery }: { includesScenery: boolean },
): void {
  const { art, views } = level
  const isCollisionOpaque = views.collision.visible && views.collision.opacity === 1
  if (art.background || (art.layers.length && !isCollisionOpaque)) {
    const { x, y, width, height } = region
    return fillBox(context, art.background ?? getPalette(isDark).plainBackground, [x, y, width, height])
  }
  drawSkyGradient(context, level, region, isDark)
  if (includesScenery) drawScenery(context, level, region, isDark)
}
