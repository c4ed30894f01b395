import type { Player } from './player'
import type { Profile } from './profile'
import type { TableStorage } from './state-tables'

const formatValues = ({ values }: Profile): string => JSON.stringify(values)

/** One `Variant` for each set of parameter values that players turn out to have. */
export class ProfileVariants<Variant extends { profile: Profile }> {
  private readonly variantsByValues = new Map<string, Variant>()
  private readonly variantsByProfile = new WeakMap<Profile, Variant>()
  private lastTables: TableStorage | null = null
  private lastVariant: Variant

  constructor(
    base: Variant,
    /** It depends only on `Player.tables`. */
    private readonly getProfile: (player: Player) => Profile,
    private readonly createVariant: (profile: Profile) => Variant,
  ) {
    this.variantsByValues.set(formatValues(base.profile), base)
    this.lastVariant = base
  }

  getVariant(player: Player): Variant {
    if (player.tables === this.lastTables) return this.lastVariant
    const profile = this.getProfile(player)
    let variant = this.variantsByProfile.get(profile)
    if (!variant) {
      const key = formatValues(profile)
      variant = this.variantsByValues.get(key) ?? this.createVariant(profile)
      this.variantsByValues.set(key, variant)
      this.variantsByProfile.set(profile, variant)
    }
    this.lastTables = player.tables
    return (this.lastVariant = variant)
  }
}
