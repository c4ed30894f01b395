<script setup lang="ts">
import { useFeel } from '../../feel-store'
import ConvertUnitDialog from './ConvertUnitDialog.vue'
import GameNumbersDialog from './GameNumbersDialog.vue'
import NewProfileDialog from './NewProfileDialog.vue'
import PropagateProfileDialog from './PropagateProfileDialog.vue'

const DIALOGS = {
  convertUnit: ConvertUnitDialog,
  gameNumbers: GameNumbersDialog,
  newProfile: NewProfileDialog,
  propagateProfile: PropagateProfileDialog,
}
const feel = useFeel()
</script>

<template>
  <component :is="DIALOGS[feel.dialog]" v-if="feel.dialog" @close="feel.dialog = null" />
</template>
