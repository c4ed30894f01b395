/** Limits the steps that are spent on searches that find nothing. */
export class StepBudget {
  private remainingSteps = 0
  private goalAllowance = 0

  /** `goalAllowance` is available on top of `steps`, but only while the goal is undecided. */
  refill(steps: number, goalAllowance: number): void {
    this.remainingSteps = steps
    this.goalAllowance = goalAllowance
  }

  canAfford(steps: number, isGoalUndecided: boolean): boolean {
    return this.remainingSteps + (isGoalUndecided ? this.goalAllowance : 0) >= steps
  }

  spendSteps(steps: number): void {
    this.remainingSteps -= steps
  }
}
