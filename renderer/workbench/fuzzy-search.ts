/** Returns the `items` that contain every term of `query`. Text prefixes rank first, then word prefixes. */
export function searchItems<Item>(items: readonly Item[], query: string, getText: (item: Item) => string): Item[] {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean)
  const getMatchRank = (text: string, term: string) => (text.startsWith(term) ? 0 : text.includes(` ${term}`) ? 1 : 2)
  return items
    .map((item) => ({ item, text: getText(item).toLowerCase() }))
    .filter(({ text }) => terms.every((term) => text.includes(term)))
    .map(({ item, text }) => ({ item, rank: terms.reduce((sum, term) => sum + getMatchRank(text, term), 0) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item)
}
