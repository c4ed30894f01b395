import { expandRegion, getBoundsRegion, translateShape, uniteRegions } from '../../../level/geometry'
import type { Level, Point, Region } from '../../../level/level'
import { getShapeBounds } from '../../../level/shapes'
import type { MapElementGroup } from '../element-groups'
import type { MapElement } from '../elements'
import type { GridLayer, MapGrid, MapObject } from '../game-map'
import { getOverlappedCells, type CellLattice } from '../lattice'
import { getPathSweep } from '../paths'
import { isShapeRole } from '../roles'
import type { MapRules } from '../rules'
import { getShapesBoundingBox, transformShape } from '../shapes'
import { createElementParts, type ElementParts } from './element-parts'
import { isUnreadable, planElement, type ElementPlan } from './element-plan'
import { readExportedShapes } from './exported-shape'
import { translateGeometry } from './geometry'
import { matchCells } from './match-cells'
import type { SpriteOwnerCollector } from './sprite-owners'
import { isPlain, TerrainBuilder } from './terrain'
import { UnmodelledRegionBuilder, type CellAnnotation } from './unmodelled-regions'

/** In cells. A larger shape of a tile is clipped to the level before it is compared with cells. */
const MAX_MATCHED_TILE_SIDE = 64

interface PlannedElement {
  element: MapElement
  plan: ElementPlan
}

/** What one tile adds, relative to the cell that contains its top-left corner. */
interface CompiledTile extends ElementParts {
  annotation?: CellAnnotation
  annotatedCells: Region
}

function compileTile({ element, plan }: PlannedElement, box: Region, cellSize: number): CompiledTile {
  const lattice = { x: 0, y: 0, cellSize }
  const { shapes, motion } = element.elementType
  const ownShapes = shapes.map((shape) => transformShape(shape, (point) => translateShape(point, box.x, box.y)))
  const parts = createElementParts(plan, ownShapes, box, lattice)
  const patches = [...parts.patches]
  const unmatchedShapes = parts.shapes.filter(({ geometry, components }) => {
    const { width, height } = getShapeBounds(geometry)
    const isMatchable = isPlain(components) && Math.max(width, height) <= MAX_MATCHED_TILE_SIDE
    const matchingPatches = isMatchable && matchCells(geometry, components.role)
    if (matchingPatches) patches.push(...matchingPatches)
    return !matchingPatches
  })
  const savedBox = ownShapes.length ? getShapesBoundingBox(ownShapes) : box
  const isSwept = motion && plan.annotation?.treatedAs === null
  const area = isSwept ? uniteRegions(savedBox, translateShape(motion.sweep, box.x, box.y)) : savedBox
  return {
    patches,
    shapes: unmatchedShapes,
    annotation: plan.annotation,
    annotatedCells: getOverlappedCells(area, lattice),
  }
}

class TerrainPainter {
  readonly terrain: TerrainBuilder
  readonly regions: UnmodelledRegionBuilder

  constructor(
    level: Level,
    private readonly lattice: CellLattice,
  ) {
    this.terrain = new TerrainBuilder(level)
    this.regions = new UnmodelledRegionBuilder(level)
  }

  paintObject(object: MapObject, { element, plan }: PlannedElement): void {
    const { box, motion, waypoints = [] } = object
    if (plan.isExported && plan.role && isShapeRole(plan.role)) {
      for (const { geometry, components } of readExportedShapes(object, plan.role, this.lattice))
        this.terrain.addExactShape(geometry, components)
      return
    }
    const parts = createElementParts(plan, element.shapes ?? object.shapes, box, this.lattice)
    for (const patch of parts.patches) this.terrain.fillCells(patch, patch.value)
    for (const { geometry, components } of parts.shapes) this.terrain.addShape(geometry, components)
    if (!plan.annotation) return
    const waypointBoxes = waypoints.map(({ x, y }) => ({ ...box, x: x - box.width / 2, y: y - box.height / 2 }))
    const sweep = element.path ? getPathSweep(box, element.path) : (motion?.sweep ?? box)
    const isSwept = plan.annotation.treatedAs === null || plan.annotation.kind === 'unrecognised'
    const area = isSwept ? waypointBoxes.reduce(uniteRegions, sweep) : box
    // A player who rides a platform is only flush with its sweep.
    const margin = plan.path && plan.annotation.kind === 'unrecognised' ? this.lattice.cellSize / 2 : 0
    this.regions.annotateRegion(getOverlappedCells(expandRegion(area, margin), this.lattice), plan.annotation)
  }

  private paintTile({ patches, shapes, annotation, annotatedCells }: CompiledTile, left: number, top: number): void {
    for (const patch of patches) this.terrain.fillCells(patch, patch.value, left, top)
    for (const { geometry, components } of shapes)
      this.terrain.addTileShape(translateGeometry(geometry, left, top), components)
    if (annotation) this.regions.annotateRegion(translateShape(annotatedCells, left, top), annotation)
  }

  paintGrid(grid: MapGrid, elementsByValue: Map<number, PlannedElement>): void {
    const { cellSize } = this.lattice
    const { cellWidth: width, cellHeight: height, columns, rows, values } = grid
    const hasConstantInset = width % cellSize === 0 && height % cellSize === 0
    const compiledTiles = new Map<number | string, CompiledTile>()
    for (let row = 0, index = 0; row < rows; row++)
      for (let column = 0; column < columns; column++, index++) {
        const value = values[index]
        const plannedElement = value && elementsByValue.get(value)
        if (!plannedElement) continue
        const x = grid.x + column * width - this.lattice.x
        const y = grid.y + row * height - this.lattice.y
        const left = Math.floor(x / cellSize)
        const top = Math.floor(y / cellSize)
        const inset: Point = { x: x - left * cellSize, y: y - top * cellSize }
        const key = hasConstantInset ? value : `${value} ${inset.x} ${inset.y}`
        if (!compiledTiles.has(key))
          compiledTiles.set(key, compileTile(plannedElement, { ...inset, width, height }, cellSize))
        this.paintTile(compiledTiles.get(key)!, left, top)
      }
  }
}

/** Plans each element of `groups`. Equal annotations become one object, so that their cells merge into one region. */
function planGroups(groups: readonly MapElementGroup[], rules: MapRules): Map<MapElement, ElementPlan> {
  const annotationsByText = new Map<string, CellAnnotation>()
  const plans = new Map<MapElement, ElementPlan>()
  for (const group of groups)
    for (const element of group.elements) {
      const plan = planElement(group, element, rules)
      if (plan?.annotation) {
        const text = JSON.stringify(plan.annotation)
        plan.annotation = annotationsByText.get(text) ?? plan.annotation
        annotationsByText.set(text, plan.annotation)
      }
      if (plan) plans.set(element, plan)
    }
  return plans
}

/** Sets the cells, shapes and unmodelled regions of `level`. The shapes of objects have the order of `elements`. */
export function paintGroups(
  level: Level,
  elements: readonly MapElement[],
  groups: readonly MapElementGroup[],
  lattice: CellLattice,
  rules: MapRules,
  spriteOwners: SpriteOwnerCollector,
): UnmodelledRegionBuilder {
  const painter = new TerrainPainter(level, lattice)
  const plans = planGroups(groups, rules)
  const layers = new Map<GridLayer, Map<number, PlannedElement>>()
  let levelWideAnnotation: CellAnnotation | undefined
  for (const element of elements) {
    const { layer, object, value } = element
    const plan = plans.get(element)
    if (!plan) continue
    if (layer.kind !== 'objects') layers.set(layer, (layers.get(layer) ?? new Map()).set(value, { element, plan }))
    if (!object) continue
    // An unreadable object's shapes may be anywhere, even if its origin is unreachable.
    if (plan.annotation?.treatedAs === null && isUnreadable(element)) levelWideAnnotation ??= plan.annotation
    const shapeCount = level.shapes.length
    painter.paintObject(object, { element, plan })
    spriteOwners.addShapes(object, level.shapes.slice(shapeCount))
  }
  for (const [{ grids }, elementsByValue] of layers) for (const grid of grids) painter.paintGrid(grid, elementsByValue)
  if (levelWideAnnotation) painter.regions.annotateRegion(getBoundsRegion(level), levelWideAnnotation)
  painter.terrain.finishTerrain()
  return painter.regions
}
