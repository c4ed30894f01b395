// Godot's class hierarchy, as far as it affects node positions. An unlisted type is treated as a Node2D.

interface TypedNode {
  type: string
}

const CONTROL_PATTERN =
  /^(Control|Panel|\w*(Container|Rect|Label|Edit|Slider|Separator|Bar)|(?!TouchScreen)\w*Button|CheckBox|SpinBox|ItemList|Tree|VideoStreamPlayer)$/
const VIEWPORT_PATTERN = /^(SubViewport|Window|Popup\w*|\w+Dialog)$/
const NON_CANVAS_PATTERN =
  /^(Node|CanvasLayer|ParallaxBackground|Timer|Animation(Player|Tree)|AudioStreamPlayer|WorldEnvironment|HTTPRequest|ResourcePreloader|NavigationAgent2D|Multiplayer\w+|\w+3D)$/
const CAMERA_RELATIVE_TYPES = ['CanvasLayer', 'ParallaxBackground', 'Parallax2D', 'Camera2D']

export const isControl = ({ type }: TypedNode): boolean => CONTROL_PATTERN.test(type)

/** A Control that sets the positions of its Control children. */
export const isContainer = ({ type }: TypedNode): boolean => type.endsWith('Container')

/** A node with a physics world of its own. */
export const isViewport = ({ type }: TypedNode): boolean => VIEWPORT_PATTERN.test(type)

export const isCanvasItem = (node: TypedNode): boolean => !NON_CANVAS_PATTERN.test(node.type) && !isViewport(node)

/** A node that usually contains a HUD or a background. Bodies under it still collide. */
export const isScreenNode = (node: TypedNode): boolean => CAMERA_RELATIVE_TYPES.includes(node.type) || isControl(node)
