/** A ring buffer of the latest `capacity` items of a sequence, addressed by absolute index. */
export class Timeline<Item> {
  firstIndex = 0
  lastIndex = -1
  private readonly items: Item[] = []

  constructor(readonly capacity: number) {}

  at(index: number): Item {
    return this.items[index % this.capacity]
  }

  mapInPlace(mapItem: (item: Item) => Item): void {
    for (let index = this.firstIndex; index <= this.lastIndex; index++)
      this.items[index % this.capacity] = mapItem(this.at(index))
  }

  /** Stores `item` at `index`, and discards all later items. */
  setLastItem(index: number, item: Item): void {
    this.items[index % this.capacity] = item
    this.lastIndex = index
    this.firstIndex = Math.max(this.firstIndex, index - this.capacity + 1)
  }
}
