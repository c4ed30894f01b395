import { useDocuments } from '@renderer/project/document-store'
import { useFeel } from './feel-store'
import { useProfiles } from '@renderer/project/profile-store'
import type { LevelDocument } from '@shared/editing/document'
import type { Profile } from '@shared/physics/profile'
import { useEventListener } from '@vueuse/core'
import { computed, shallowRef } from 'vue'

interface TuningDrag {
  document: LevelDocument | null
  initialProfile: Profile
  /** The active profile after the last `updateDrag`. */
  latestProfile: Profile
  isCancelled: boolean
}

/** Tracks a pointer drag that changes the active profile. The drag is one undo step, and Esc reverts it. */
export function useTuningDrag() {
  const feel = useFeel()
  const profiles = useProfiles()
  const documents = useDocuments()
  const drag = shallowRef<TuningDrag | null>(null)
  /** False after an undo or a tab change, when continuing would overwrite a different profile. */
  const isDragValid = ({ document, latestProfile, isCancelled }: TuningDrag) =>
    !isCancelled && document === documents.activeDocument && latestProfile === profiles.activeProfile

  function beginDrag(): void {
    drag.value = {
      document: documents.activeDocument,
      initialProfile: profiles.activeProfile,
      latestProfile: profiles.activeProfile,
      isCancelled: false,
    }
  }

  /**
   * `transform` receives the profile from the start of the drag. Outside a drag, as with the arrow keys, each call is a
   * separate undo step.
   */
  function updateDrag(label: string, transform: (initialProfile: Profile) => Profile): void {
    const activeDrag = drag.value
    if (!activeDrag) {
      feel.tuneProfile(label, transform)
      return
    }
    if (!isDragValid(activeDrag)) return
    feel.tuneProfile(label, () => transform(activeDrag.initialProfile), label)
    activeDrag.latestProfile = profiles.activeProfile
  }

  function endDrag(): void {
    drag.value = null
    profiles.endGesture()
  }

  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !drag.value) return
    event.stopPropagation()
    if (isDragValid(drag.value) && drag.value.latestProfile !== drag.value.initialProfile)
      documents.activeDocument?.undo()
    drag.value.isCancelled = true
  }

  const getListenerTarget = () => (drag.value ? window : null)
  useEventListener(getListenerTarget, ['pointerup', 'pointercancel'], endDrag)
  useEventListener(getListenerTarget, 'keydown', cancelOnEscape, { capture: true })

  return { isDragging: computed(() => drag.value !== null), beginDrag, updateDrag }
}
