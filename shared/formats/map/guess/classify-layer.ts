import type { MapLayer, MapProperties } from '../game-map'
import { sumElements, type MapElement } from '../elements'
import { ROLES, type ImportRole } from '../roles'
import {
  findHintInNames,
  findHintInProperties,
  GENERIC_CATEGORIES,
  classifyName,
  selectMostSpecificHint,
  isPlayerName,
  isTerrainName,
  normaliseName,
  type RoleHint,
  type ElementCategory,
} from './keywords'

/** Classification of one element. `category` is null if the file gives no hint. */
export interface ElementClassification {
  element: MapElement
  category: ElementCategory | null
  reason: string
  /** Whether the category comes from the element itself, and not from its layer. */
  isFromElement: boolean
}

type ElementHint = RoleHint & { isName: boolean }

/** A layer with more tiles than this is not a marker, regardless of its name. */
const MAX_MARKER_TILES = 16
const MARKER_CATEGORIES: readonly (ElementCategory | undefined)[] = ['start', 'goal', 'checkpoint', 'note']
const NON_FLOOR_CATEGORIES: readonly (ElementCategory | undefined)[] = ['scenery', 'passable', 'actor']

/** Returns the value of the `role` property, if it is a valid role. It overrides all hints. */
export function getDeclaredRole({ role }: MapProperties): ImportRole | undefined {
  return ROLES.find((candidate) => candidate === role)
}

export function getLayerHint(layer: MapLayer): RoleHint | null {
  if (layer.parallax) return { category: 'scenery', text: 'parallax' }
  const [nameHint, groupHint] = [findHintInNames([layer.name]), findHintInNames(layer.types)]
  // "Walls" in the group "Background" are behind the player.
  const isBackground =
    groupHint?.category === 'scenery' && (nameHint?.category === 'ground' || nameHint?.category === 'platform')
  return findHintInProperties(layer.properties) ?? (isBackground ? groupHint : (nameHint ?? groupHint))
}

function getElementHint({ elementType, object }: MapElement): ElementHint | null {
  const names = [...elementType.types, elementType.name]
  // A sprite named "static" is one that is not animated.
  const isStaticSprite = (name: string) => object?.isDrawn && normaliseName(name) === 'static'
  const isTelling = (name: string) => !isStaticSprite(name) && (classifyName(name) !== 'ground' || isTerrainName(name))
  const nameHint = findHintInNames(object ? names.filter(isTelling) : names)
  const propertyHint = findHintInProperties(elementType.properties)
  return selectMostSpecificHint([
    nameHint && { ...nameHint, isName: true },
    propertyHint && { ...propertyHint, isName: false },
  ])
}

/** Classifies each of `elements` from its own hints, those of `layer`, and those of the layer's other elements. */
export function classifyLayerElements(layer: MapLayer, elements: MapElement[]): ElementClassification[] {
  let layerHint = getLayerHint(layer)
  if (
    layer.kind !== 'objects' &&
    MARKER_CATEGORIES.includes(layerHint?.category) &&
    sumElements(elements) > MAX_MARKER_TILES
  )
    layerHint = null
  const hints = elements.map(getElementHint)
  const hasSolidProperty = hints.some((hint) => hint?.category === 'solid' && !hint.isName)
  const hasMostlyShapes =
    layer.kind === 'tiles' &&
    2 * sumElements(elements.filter(({ elementType }) => elementType.shapes.length)) >= sumElements(elements)
  const layerCategory = layerHint?.category
  const layerReason = layerHint?.text === layer.name ? "the layer's name" : `the layer's ${layerHint?.text}`
  const isLayerSpecific =
    layerCategory && !GENERIC_CATEGORIES.includes(layerCategory) && !NON_FLOOR_CATEGORIES.includes(layerCategory)

  return elements.map((element, index): ElementClassification => {
    const { elementType } = element
    const hint = hints[index]
    const classifyByLayer = (category: ElementCategory | null, reason = layerReason) => ({
      element,
      category,
      reason,
      isFromElement: false,
    })
    const classifyByElement = (category: ElementCategory, reason: string, text: string, isName = false) => {
      element.hint = { text, isName }
      return { element, category, reason, isFromElement: true }
    }
    const classifyByHint = ({ category, text, isName }: ElementHint) =>
      classifyByElement(category, isName ? 'its name' : `property ${text}`, text, isName)

    const declaredRole = getDeclaredRole(elementType.properties) ?? getDeclaredRole(layer.properties)
    if (declaredRole) return { element, category: declaredRole, reason: 'property role', isFromElement: true }
    if (elementType.types[0] === 'object') return classifyByElement('ignored', 'its class', 'object', true)
    // Set a hint, so that the element gets its own rule key instead of the layer's.
    if (elementType.knownRole && layer.kind === 'physics')
      return classifyByElement(elementType.knownRole.role, elementType.knownRole.reason, elementType.knownRole.reason)
    if (elementType.knownRole)
      return {
        element,
        category: elementType.knownRole.role,
        reason: elementType.knownRole.reason,
        isFromElement: true,
      }
    if (layer.kind === 'tiles' && NON_FLOOR_CATEGORIES.includes(layerCategory)) return classifyByLayer(layerCategory!)
    if (layerCategory === 'actor' && hint?.category === 'start' && !isPlayerName(hint.text))
      return classifyByLayer(layerCategory)
    const hasCollision =
      layer.kind === 'physics' && elementType.shapes.length > 0 && !elementType.separateCollisionLayer
    const isHintDecisive =
      hint &&
      !GENERIC_CATEGORIES.includes(hint.category) &&
      !(hasCollision && NON_FLOOR_CATEGORIES.includes(hint.category))
    if (isHintDecisive) return classifyByHint(hint)
    if (isLayerSpecific && (!hasCollision || layerCategory === 'hazard' || layerCategory === 'hatched'))
      return classifyByLayer(layerCategory)
    if (hasCollision)
      return elementType.shapes.every((shape) => shape.oneWay)
        ? classifyByElement('oneWay', 'one-way collision shapes', 'one-way shapes')
        : classifyByElement('solid', 'collision shapes', 'shapes')
    if (elementType.isUndetected) return classifyByLayer('passable', 'nothing detects its collision layer')
    // Shapes on another collision layer are sensors of unknown effect, and may be lethal.
    if (elementType.separateCollisionLayer && !NON_FLOOR_CATEGORIES.includes(layerCategory))
      return classifyByElement('hatched', 'the player may not collide with it', elementType.separateCollisionLayer)
    if (layer.kind === 'physics') return classifyByLayer('passable', 'no collision shapes')
    if (hint && hint.category !== 'front') {
      const isInScenery = NON_FLOOR_CATEGORIES.includes(layerCategory) && hint.category === 'ground'
      if (isInScenery) return classifyByLayer(layerCategory!)
      return classifyByHint(
        hint.category === 'ground' && layerCategory === 'solid' ? { ...hint, category: 'solid' } : hint,
      )
    }
    if (layerCategory === 'solid' && !hasSolidProperty) return classifyByLayer('solid')
    if (hasSolidProperty) return classifyByLayer('passable', 'not marked as colliding, as others here are')
    if (hasMostlyShapes && elementType.shapes.length) return classifyByElement('solid', 'collision shapes', 'shapes')
    if (hasMostlyShapes) return classifyByLayer('passable', 'no collision shapes')
    const imageCategory = !layerCategory && elementType.imageName ? classifyName(elementType.imageName) : null
    if (imageCategory && !GENERIC_CATEGORIES.includes(imageCategory))
      return classifyByElement(imageCategory, "its image's name", elementType.imageName!, true)
    return layerCategory ? classifyByLayer(layerCategory) : classifyByLayer(null, 'nothing says what it is')
  })
}
