<script setup lang="ts">
import { computed } from 'vue'
import type { Level } from '@shared/level/level'
import { listLevelSettings, pickSettingOverrides, type LevelSetting } from '@shared/mechanics/settings'
import { useCanvas } from '@renderer/canvas/canvas-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'

const props = defineProps<{ level: Level }>()
const canvas = useCanvas()
const levelSettings = computed(() => listLevelSettings(props.level))

function setSetting({ name, declaration }: LevelSetting, value: number): void {
  const settings = pickSettingOverrides({ ...props.level.settings, [name]: value })
  canvas.editDocument((document) => document.setFields({ settings }, declaration.label))
}
</script>

<template>
  <PanelSection v-if="levelSettings.length" title="Mechanics">
    <FieldRow
      v-for="setting in levelSettings"
      :key="setting.name"
      :label="setting.declaration.label"
      :hint="setting.declaration.help"
    >
      <NumberField
        class="grow"
        :label="setting.declaration.label"
        :unit="setting.declaration.unit"
        :min="setting.declaration.min"
        :max="setting.declaration.max"
        :step="setting.declaration.isInteger ? 1 : setting.declaration.min"
        :integer="setting.declaration.isInteger"
        :model-value="setting.value"
        @update:model-value="setSetting(setting, $event)"
      />
    </FieldRow>
  </PanelSection>
</template>
