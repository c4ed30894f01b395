import { getNumber } from '../../gdscript/values'
import { NOT_FOUND_REMARK } from '../game-profile'
import type { GameData } from '../model/game-data'
import { Tracer } from '../model/trace'
import { findAirJumps, findJumpTimers, findWallMoves } from './air-moves'
import { checkMoves } from './check-moves'
import { findControllablePlayer, type Controls } from './controls'
import { findExtraActions } from './extra-actions'
import { createRecovered, createUndecoded, type Findings } from './findings'
import { findJumping } from './jumping'
import { findRunning } from './running'

/** The parameters that are 0 where the player lacks a move. */
export const MOVE_PARAMETERS = ['airJumps', 'wallJumpSpeedY', 'dashes']
export const UNREAD_CODE_REMARK = 'part of the script could not be read'
export const CONDITIONAL_MOVE_REMARK = 'it depends on the state of the game'

const ABILITY_NAME_PATTERN = /jump|dash|wall|climb|unlock/i
const MAX_ABILITY_FLAG_COUNT = 6

/** By the value of `platform_on_leave`. */
const PLATFORM_VELOCITIES = ['add', 'addUpward', 'none']

/** Left, right and jump. */
const BASIC_ACTION_COUNT = 3

/** What is known of a player whose run or jump cannot be traced. Nothing shows that it lacks the other moves. */
function findPartialMovement(tracer: Tracer, { jump }: Controls, findings: Findings): Findings {
  const isJumpTraced = jump !== undefined && findings.jumpSpeed !== undefined
  const hasOtherActions = !isJumpTraced || tracer.queriedActions.size > BASIC_ACTION_COUNT
  const missingValues = {
    instant: true,
    fallMultiplier: 1,
    variableHeight: 'off',
    coyoteTicks: 0,
    wallJumpSpeedY: 0,
    ...(hasOtherActions && { runSpeed: 0, dashes: 0 }),
  }
  return {
    ...Object.fromEntries(
      Object.entries(missingValues).map(([name, value]) => [name, createUndecoded(value, NOT_FOUND_REMARK)]),
    ),
    ...findings,
    ...(isJumpTraced && findJumpTimers(tracer, jump, Number(findAirJumps(tracer, jump).airJumps.value))),
  }
}

function findMoves(tracer: Tracer, controls: Controls, running: Findings): Findings {
  const { jump, right } = controls
  if (jump === undefined || right === undefined) return {}
  const moves = { ...findAirJumps(tracer, jump), ...findWallMoves(tracer, jump, right, running) }
  const extraMoves = findExtraActions(tracer, controls, Number(running.topSpeed.value))
  if (extraMoves.wallJumpSpeedY) extraMoves.wallJumpSpeedY.value = moves.wallJumpSpeedY.value
  return { ...moves, ...extraMoves }
}

/**
 * Finds the moves that the player lacks at first and may have in a level: those behind an unknown condition, or behind
 * a variable that `isSetElsewhere`.
 */
function findConditionalMoves(
  tracer: Tracer,
  controls: Controls,
  findings: Findings,
  isSetElsewhere: (name: string) => boolean,
): Findings {
  const { data, assumptions, idleSeconds } = tracer
  const abilityFlags = tracer
    .startTrace()
    .model.listFlags()
    .filter(([name, value]) => value === false && ABILITY_NAME_PATTERN.test(name) && isSetElsewhere(name))
    .slice(0, MAX_ABILITY_FLAG_COUNT)
  const alternatives = [
    ...(tracer.hasUnknownCondition ? [{ ...assumptions, unknownConditionResult: true }] : []),
    ...abilityFlags.map(([name]) => ({ ...assumptions, flags: new Map([...assumptions.flags, [name, true]]) })),
  ]
  const conditionalMoves: Findings = {}
  for (const name of tracer.hasSkippedCode ? MOVE_PARAMETERS : [])
    if (!findings[name]?.value) conditionalMoves[name] = createUndecoded(0, UNREAD_CODE_REMARK)
  for (const alternative of alternatives) {
    const moves = findMoves(new Tracer(data, alternative, idleSeconds), controls, findings)
    for (const name of MOVE_PARAMETERS) {
      const [current, possible] = [findings[name]?.value ?? 0, moves[name]]
      if (findings[name]?.grade === 'undecoded' || !possible) continue
      if (possible.value > current || possible.grade === 'undecoded')
        conditionalMoves[name] = createUndecoded(current, CONDITIONAL_MOVE_REMARK, possible.origin)
    }
  }
  return conditionalMoves
}

/** Derives the movement parameters from the values that reach `move_and_slide` under each input. */
export function findMovement(data: GameData, isSetElsewhere: (name: string) => boolean): Findings {
  const { tracer, controls } = findControllablePlayer(data)
  const findings = { ...findRunning(tracer, controls), ...findJumping(tracer, controls) }
  const { body } = tracer.startTrace()
  const hasConstantSpeed = body.getMember('floor_constant_speed') === true
  findings.uphillSpeed = createRecovered(hasConstantSpeed ? 'constant' : 'projected')
  findings.platformVelocity = createRecovered(
    PLATFORM_VELOCITIES[getNumber(body.getMember('platform_on_leave')) ?? 0] ?? 'add',
  )
  if (controls.jump === undefined || !findings.jumpSpeed || !findings.topSpeed)
    return findPartialMovement(tracer, controls, findings)
  Object.assign(findings, findMoves(tracer, controls, findings))
  Object.assign(findings, findJumpTimers(tracer, controls.jump, Number(findings.airJumps.value)))
  Object.assign(findings, findConditionalMoves(tracer, controls, findings, isSetElsewhere))
  checkMoves(tracer, controls, findings)
  return findings
}
