import { TILE_ID_MASK, type SheetTileset, type TileImageRect, type Tileset } from '../../level/art'
import { PictureCollection } from '../map/art-builder'
import type { ReferenceResolver } from '../map/references'
import type { LdtkProject } from './ldtk-schema'

/** Assigns tile ids to pictures: the sheet index for a tile of a sheet, and otherwise an id in `pictureCollection`. */
export class LdtkTileRegistry {
  readonly pictureCollection: PictureCollection
  private readonly sheetsByUid = new Map<number | null | undefined, SheetTileset>()
  private readonly usedSheets = new Set<SheetTileset>()

  constructor(tilesets: LdtkProject['defs']['tilesets'], references: ReferenceResolver) {
    let firstTile = 1
    for (const {
      uid,
      identifier: name,
      relPath,
      tileGridSize: size,
      pxWid,
      pxHei,
      padding: margin,
      spacing,
    } of tilesets) {
      const [columns, rows] = [pxWid, pxHei].map((length) => Math.floor((length - margin + spacing) / (size + spacing)))
      const tileCount = columns * rows
      if (!relPath || columns < 1 || rows < 1 || firstTile + tileCount > TILE_ID_MASK / 2) continue
      const image = references.resolvePath(relPath)
      this.sheetsByUid.set(uid, {
        kind: 'sheet',
        name,
        firstTile,
        image,
        tileWidth: size,
        tileHeight: size,
        margin,
        spacing,
        columns,
        tileCount,
      })
      firstTile += tileCount
    }
    this.pictureCollection = new PictureCollection('Pictures', firstTile)
  }

  registerTile(uid: number | null | undefined, picture: TileImageRect): number {
    const sheet = this.sheetsByUid.get(uid)
    if (!sheet || picture.width !== sheet.tileWidth || picture.height !== sheet.tileHeight)
      return this.pictureCollection.registerPicture(picture)
    const [column, row] = [picture.x, picture.y].map(
      (coordinate) => (coordinate - sheet.margin) / (sheet.tileWidth + sheet.spacing),
    )
    const index = row * sheet.columns + column
    const isOnSheet =
      [column, row].every((coordinate) => Number.isInteger(coordinate) && coordinate >= 0) &&
      column < sheet.columns &&
      index < sheet.tileCount
    if (!isOnSheet) return this.pictureCollection.registerPicture(picture)
    this.usedSheets.add(sheet)
    return sheet.firstTile + index
  }

  get tilesets(): Tileset[] {
    return [
      ...[...this.sheetsByUid.values()].filter((sheet) => this.usedSheets.has(sheet)),
      ...this.pictureCollection.tilesets,
    ]
  }
}
