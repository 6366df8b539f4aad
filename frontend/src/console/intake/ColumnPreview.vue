<script setup lang="ts">
import { remapped, type Preview } from './uploads'

const { preview } = defineProps<{ preview: Preview; stale: boolean }>()
const emit = defineEmits<{ mapped: [map: string[]] }>()

function choose(place: number, event: Event): void {
  emit('mapped', remapped(preview, place, (event.target as HTMLSelectElement).value))
}
</script>

<template>
  <div v-if="preview.columns.length" class="scroller" tabindex="0" role="group" aria-label="Preview" :aria-busy="stale">
    <table>
      <thead>
        <tr>
          <th v-for="({ name, field }, at) in preview.columns" :key="at" scope="col">
            <label class="stack tight">
              {{ name || `Column ${at + 1}` }}
              <!-- Each choice builds on the last answer, so it waits for that. -->
              <select
                class="input"
                :class="{ used: field }"
                :value="field ?? ''"
                :disabled="stale"
                @change="choose(at, $event)"
              >
                <option value="">Ignore</option>
                <option v-for="one in preview.fields" :key="one.name" :value="one.name">
                  {{ one.name }}{{ one.required ? ' *' : '' }}
                </option>
              </select>
            </label>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(cells, row) in preview.rows" :key="row">
          <td v-for="({ field }, at) in preview.columns" :key="at" class="nowrap" :class="{ muted: !field }">
            {{ cells[at] }}
          </td>
        </tr>
      </tbody>
    </table>
  </div>
  <p v-if="preview.problem" class="notice bad" role="alert">{{ preview.problem }}</p>
</template>

<style scoped>
select {
  min-width: 8.5rem;
  font-weight: 450;
}
select.used {
  border-color: var(--accent);
  background: var(--accent-wash);
  color: var(--ink);
}
</style>
