/** A linear congruential generator. Its sequence is part of the verdicts, so it is the same on every machine. */
export class SearchRandom {
  constructor(public state = 1) {}

  /** A number in [0, 1), from the high 24 bits. */
  drawFraction(): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0
    return (this.state >>> 8) / 0x1000000
  }

  drawBoolean(probability: number): boolean {
    return this.drawFraction() < probability
  }

  drawIndex(length: number): number {
    return Math.floor(this.drawFraction() * length)
  }
}
