import { uniteRegions } from '@shared/level/geometry'
import type { Region } from '@shared/level/level'

/** Gives one drawing its animation time, and records which part of it is animated. */
export class AnimationTracker {
  /** The bounds of the animated tiles that were drawn, in cells. */
  region: Region | null = null
  /** When the first of those tiles changes. */
  endTime = Infinity

  /** `time` is in milliseconds. */
  constructor(readonly time: number) {}

  recordTile(region: Region, endTime: number): void {
    this.region = uniteRegions(region, this.region ?? region)
    this.endTime = Math.min(this.endTime, endTime)
  }
}
