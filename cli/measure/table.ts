/** Formats a text table. The first column is left-aligned, and the others are right-aligned. */
export function formatTable(header: string[], body: string[][]): string {
  const rows = [header, ...body]
  const columnWidths = header.map((_, columnIndex) => Math.max(...rows.map((row) => row[columnIndex].length)))
  const padCell = (cell: string, columnIndex: number) =>
    columnIndex ? cell.padStart(columnWidths[columnIndex]) : cell.padEnd(columnWidths[0])
  return rows.map((row) => row.map(padCell).join('  ')).join('\n')
}
