<script setup lang="ts">
/** Each element of `rows` is a heading followed by its formatted values. */
defineProps<{ label: string; columns: string[]; rows: string[][] }>()
</script>

<template>
  <table :aria-label="label">
    <thead>
      <tr>
        <th v-for="(column, index) in columns" :key="index" scope="col">{{ column }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="([heading, ...values], rowIndex) in rows" :key="rowIndex">
        <th scope="row">{{ heading }}</th>
        <td v-for="(text, index) in values" :key="index">{{ text }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  width: 100%;
  border-collapse: collapse;
  font-size: 12px;
  font-variant-numeric: tabular-nums;
  user-select: text;
}
th,
td {
  max-width: 90px;
  padding: 1px 0 1px 8px;
  overflow: hidden;
  text-align: right;
  text-overflow: ellipsis;
  white-space: nowrap;
}
th {
  color: var(--muted);
  font-weight: 400;
}
th:first-child {
  max-width: none;
  padding-left: 0;
  text-align: left;
}
thead th {
  border-bottom: 1px solid var(--border);
  font-size: 11px;
}
</style>
