import type { UnknownCause } from './unknown-causes'

/** What is known of one level of a game. */
export interface LevelStatus {
  path: string
  /** The marker that the level lacks, without which it has no verdict. */
  missingMarker?: 'start' | 'goal'
  causes: readonly UnknownCause[]
  /** The player's values that were not found, and that this level uses. */
  undecodedParameters: readonly string[]
}

export interface Question {
  kind: 'parameter' | 'role' | 'start' | 'goal'
  /** The name of the parameter or of the objects, or the path of the level. */
  subject: string
  levelPaths: string[]
  /** The number of levels whose goal has no verdict until it is answered. */
  goalCount: number
  unknownShare: number
}

/** Merges the questions of `levels`, and sorts them by the goals, then the other verdicts, that they may settle. */
export function rankQuestions(levels: readonly LevelStatus[]): Question[] {
  const questions = new Map<string, Question>()
  for (const { path, missingMarker, causes, undecodedParameters } of levels) {
    const addQuestion = (kind: Question['kind'], subject: string, affectsGoal = false, unknownShare = 0) => {
      const key = `${kind} ${subject}`
      const question = questions.get(key) ?? { kind, subject, levelPaths: [], goalCount: 0, unknownShare: 0 }
      questions.set(key, question)
      question.levelPaths.push(path)
      question.goalCount += Number(affectsGoal)
      question.unknownShare += unknownShare
    }
    const playerCause = causes.find(({ kind }) => kind === 'player')
    for (const name of undecodedParameters)
      addQuestion('parameter', name, playerCause?.affectsGoal, playerCause?.unknownShare)
    for (const { kind, name, affectsGoal, unknownShare } of causes)
      if (kind === 'role') addQuestion('role', name, affectsGoal, unknownShare)
    if (missingMarker) addQuestion(missingMarker, path, true)
  }
  return [...questions.values()].sort((a, b) => b.goalCount - a.goalCount || b.unknownShare - a.unknownShare)
}
