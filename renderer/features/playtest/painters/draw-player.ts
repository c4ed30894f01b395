import type { Point } from '@shared/level/level'
import { findPlayerSprites } from '@shared/level/sprite-owners'
import type { PlaytestBody } from '@shared/playtest/body'
import type { Pose } from '@shared/playtest/pose'
import { MIN_OWNED_SPRITE_DENSITY } from '@renderer/canvas/art/owned-sprites'
import type { PaintFrame } from '@renderer/canvas/painter'
import { getScene } from '@renderer/canvas/scene/scene'
import { drawCharacter, getBodyOpacity, type CharacterRenderOptions } from './character'

const toSpritePose = (pose: Pose) => (pose === 'skid' ? 'run' : pose === 'won' ? 'stand' : pose)

/** Draws the player with its feet at `position`: with the level's sprites for it, or else as the built-in character. */
export function drawPlayer(
  frame: PaintFrame,
  body: PlaytestBody,
  position: Point,
  options: Omit<CharacterRenderOptions, 'isGhost'>,
): void {
  const sprites = frame.density >= MIN_OWNED_SPRITE_DENSITY && findPlayerSprites(frame.level.art)
  if (!sprites) return drawCharacter(frame.context, body, position, { ...options, isGhost: false })
  getScene(frame).paintOwnedSprites(frame, sprites, {
    position,
    pose: toSpritePose(options.pose),
    isMirrored: body.facing < 0,
    opacity: getBodyOpacity(body),
  })
}
