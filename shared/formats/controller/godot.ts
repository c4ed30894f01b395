import { REMOVAL_REACH } from '../../level/cells'
import { DEFAULT_ITEM_COLOR, ENTITY_KINDS, ITEM_KINDS } from '../../level/entities'
import { SHAPE_ROLES } from '../../level/shapes'
import { getProfileScale } from '../../physics/profile'
import type { GodotValue } from '../godot/resource-text'
import { createConstructorCall, formatSection } from '../godot/write-text'
import type { OutputFile } from '../common/writer'
import { formatFloatLiteral, type ControllerSpec } from './controller'
import gainAbility from './templates/gain-ability.gd?raw'
import playLevel from './templates/play-level.gd?raw'
import player from './templates/player.gd?raw'
import rules from './templates/rules.gd?raw'
import { PROFILE_METADATA_KEY, TUNING_NAME_OVERRIDES } from './tuning-names'

const TUNING_SCRIPT_NAME = 'player_tuning.gd'
const DEFAULT_TILE_PIXELS = 16

function formatTuningScript({ originComment, tuning }: ControllerSpec): string {
  const fields = tuning.map(({ name, type, literal, group, description }, index) => {
    const groupAnnotation = group === tuning[index - 1]?.group ? '' : `\n@export_group("${group}")\n`
    return `${groupAnnotation}## ${description}\n@export var ${name}: ${type} = ${literal}\n`
  })
  return `# ${originComment}\nclass_name PlayerTuning\nextends Resource\n${fields.join('')}`
}

function formatTuningResource({ profile, tuning }: ControllerSpec): string {
  const profileMetadata = new Map<string, GodotValue>([
    ['name', profile.name],
    ['model', profile.model],
    ['values', new Map(Object.entries(profile.values))],
  ])
  const values = Object.fromEntries(tuning.map(({ name, value }) => [name, value]))
  return [
    formatSection('gd_resource', { type: 'Resource', script_class: 'PlayerTuning', load_steps: 2, format: 3 }),
    formatSection('ext_resource', { type: 'Script', path: TUNING_SCRIPT_NAME, id: '1' }),
    formatSection(
      'resource',
      {},
      { script: createConstructorCall('ExtResource', '1'), ...values, [PROFILE_METADATA_KEY]: profileMetadata },
    ),
  ].join('\n')
}

function formatMotionScript(controller: ControllerSpec): string {
  const { originComment, unitsComment, motion, bodyMethods } = controller
  return `# ${originComment}
class_name PlayerMotion
## The player's movement, a tick at a time. It calls nothing in the engine.
## ${unitsComment}

${motion.constants}
## The tuning's properties that are not named as their parameters are, in snake case.
const _TUNING_NAMES := ${JSON.stringify(Object.fromEntries(TUNING_NAME_OVERRIDES))}

var tuning: PlayerTuning
## The player's node, which has these methods:
${bodyMethods.map(({ declaration, description }) => `## - ${declaration}: ${description}`).join('\n')}
## - set_tuning(changed: PlayerTuning) -> void: Takes the tuning that an ability has changed.
var body
${motion.fields}


func _init(player_tuning: PlayerTuning, player_body) -> void:
	tuning = player_tuning
	body = player_body


${controller.render(gainAbility)}

${motion.methods}
`
}

function formatPlayerScript({ originComment, profile, render }: ControllerSpec, { is3d }: { is3d: boolean }): string {
  const { unit, tile, isInPixels } = getProfileScale(profile)
  const sceneTile = formatFloatLiteral(is3d ? (unit === 'm' ? tile : 1) : DEFAULT_TILE_PIXELS)
  return `# ${originComment}\n${render(player, { '3d': is3d, inPixels: isInPixels, sceneTile })}`
}

function formatRulesScript({ originComment, profile, render }: ControllerSpec): string {
  const constants = {
    bigHeight: formatFloatLiteral(Number(profile.values.bigHeight)),
    defaultColor: DEFAULT_ITEM_COLOR,
    removalReach: REMOVAL_REACH,
    shapeRoles: JSON.stringify(SHAPE_ROLES).replaceAll(',', ', '),
  }
  return `# ${originComment}\n${render(rules, constants)}`
}

function formatPlayLevelScript({ originComment, render }: ControllerSpec): string {
  const kinds = ['goal', 'coin', ...ITEM_KINDS] as const
  const markerColors = `{\n${kinds.map((kind) => `\t"${kind}": "${ENTITY_KINDS[kind].colour}",\n`).join('')}}`
  return `# ${originComment}\n${render(playLevel, { markerColors })}`
}

export function createGodotFiles(controller: ControllerSpec): OutputFile[] {
  return [
    { name: 'player_motion.gd', content: formatMotionScript(controller) },
    { name: TUNING_SCRIPT_NAME, content: formatTuningScript(controller) },
    { name: 'player_tuning.tres', content: formatTuningResource(controller) },
    { name: 'player_2d.gd', content: formatPlayerScript(controller, { is3d: false }) },
    { name: 'player_3d.gd', content: formatPlayerScript(controller, { is3d: true }) },
    { name: 'player_rules_2d.gd', content: formatRulesScript(controller) },
    { name: 'play_level_2d.gd', content: formatPlayLevelScript(controller) },
  ]
}
