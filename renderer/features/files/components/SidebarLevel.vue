<script setup lang="ts">
import { getErrorMessage, hasErrorCode } from '@shared/errors'
import { formatSize } from '@shared/level/tile-units'
import { useDocuments } from '@renderer/project/document-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject, type ProjectLevel } from '@renderer/project/project-store'
import type { Level } from '@shared/level/level'
import pLimit from 'p-limit'
import { refDebounced, useElementVisibility } from '@vueuse/core'
import { FileWarning } from '@lucide/vue'
import { extname } from 'pathe'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import UiItems from '@renderer/workbench/components/UiItems.vue'
import LevelThumbnail from './LevelThumbnail.vue'

const REDRAW_DEBOUNCE_MS = 250

const props = defineProps<{ file: ProjectLevel }>()
const documents = useDocuments()
const profiles = useProfiles()
const project = useProject()
const row = useTemplateRef('row')
const isVisible = useElementVisibility(row)
const savedLevel = shallowRef<Level | null>(null)
const errorMessage = ref('')
const emit = defineEmits<{ notALevel: [] }>()

const tab = computed(() => documents.findTab(props.file.path))
const revision = refDebounced(
  computed(() => tab.value?.revision),
  REDRAW_DEBOUNCE_MS,
)
const level = computed(() => tab.value?.document.level ?? savedLevel.value)
const summary = computed(() => {
  void revision.value
  if (!level.value) return errorMessage.value ? 'Cannot be read' : ''
  if (props.file.kind !== 'level')
    return `${extname(props.file.path).slice(1).toUpperCase()} · ${formatSize(level.value, level.value)}`
  return profiles.isProfileMissing(level.value) ? 'Profile missing' : profiles.getLevelProfile(level.value).name
})

const isActive = computed(() => tab.value === documents.activeTab)
watch(isActive, () => isActive.value && row.value?.scrollIntoView({ block: 'nearest' }))

const cacheKey = computed(() => project.getLevelRevision(props.file.path) + JSON.stringify(project.settings.imports))
let loadedCacheKey = ''
watch([isVisible, tab, cacheKey], () =>
  enqueueRead(async () => {
    if (!isVisible.value || tab.value || loadedCacheKey === cacheKey.value) return
    loadedCacheKey = cacheKey.value
    try {
      savedLevel.value = (await project.readLevel(props.file.path)).level
      errorMessage.value = ''
    } catch (error) {
      savedLevel.value = null
      errorMessage.value = getErrorMessage(error)
      if (hasErrorCode(error, 'notALevel')) emit('notALevel')
    }
  }),
)
</script>

<script lang="ts">
/** Shared by all rows: levels are read one at a time, so that a large project does not block the window. */
const enqueueRead = pLimit(1)
</script>

<template>
  <button
    ref="row"
    type="button"
    class="level list-row"
    :aria-current="isActive"
    :title="level ? file.path : errorMessage"
    @mousedown.left.prevent
    @click="documents.openLevel(file.path)"
  >
    <span class="thumbnail-frame">
      <LevelThumbnail
        v-if="level"
        :level="level"
        :path="file.path"
        :width="60"
        :height="38"
        :revision="revision"
        should-crop
      />
      <FileWarning v-else-if="errorMessage" :size="16" />
    </span>
    <span class="level-text grow">
      <span class="row">
        <span class="name truncate">{{ file.name }}</span>
        <span v-if="tab?.isDirty" class="unsaved-dot" role="img" aria-label="unsaved" />
      </span>
      <span class="row">
        <span class="summary grow truncate muted">{{ summary }}</span>
        <UiItems v-if="level" slot-name="levelBadges" :path="file.path" />
      </span>
    </span>
  </button>
</template>

<style scoped>
.level {
  gap: 9px;
  padding: 5px 8px 5px 5px;
  border-radius: 8px;
  content-visibility: auto;
  contain-intrinsic-height: auto 38px;
}
.thumbnail-frame {
  display: grid;
  flex: none;
  grid-template: 100% / 100%;
  place-items: center;
  width: 60px;
  height: 38px;
  border-radius: 5px;
  background: var(--field);
  color: var(--warn);
}
.name {
  font-weight: 500;
}
.summary {
  font-size: 11px;
}
</style>
