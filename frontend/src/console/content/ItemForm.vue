<script setup lang="ts">
import { computed, reactive, ref, useTemplateRef } from 'vue'
import { useRouter } from 'vue-router'
import ItemCover from '@/components/covers/ItemCover.vue'
import ApiForm from '@/components/ui/ApiForm.vue'
import FormField from '@/components/ui/FormField.vue'
import { tell } from '@/composables/toasts'
import ChannelField from '../parts/ChannelField.vue'
import { address, call, send } from '../request'
import type { Item } from '../shapes'
import { edited, fromField, names, toField } from '../words'

const { item } = defineProps<{ item?: Item }>()
const router = useRouter()

const form = reactive({
  item_id: item?.item_id ?? '',
  title: item?.title ?? '',
  channel: item?.channel ?? '',
  creator: item?.creator ?? '',
  description: item?.description ?? '',
  categories: item?.categories.join(' | ') ?? '',
  url: item?.url ?? '',
  image_url: item?.image_url ?? '',
  price: String(item?.price ?? ''),
  year: String(item?.year ?? ''),
  published_at: toField(item?.published_at),
  expires_at: toField(item?.expires_at),
})
const record = computed(() => ({
  ...form,
  categories: names(form.categories),
  price: form.price ? Number(form.price) : null,
  year: form.year ? Number(form.year) : null,
  published_at: fromField(form.published_at),
  expires_at: fromField(form.expires_at),
}))
let saved = record.value

async function save(): Promise<void> {
  const now = record.value
  if (item) await send('PATCH', `items/${item.key}/`, edited(saved, now))
  else await router.replace({ query: { id: (await send<Item>('POST', 'items/', now)).key } })
  saved = now
  tell('The item is saved.')
}

const picker = useTemplateRef('picker')
const fault = ref('')

async function upload(): Promise<void> {
  const file = picker.value?.files?.[0]
  if (!picker.value || !file) return
  fault.value = ''
  try {
    if (file.size > 10 * 2 ** 20) throw new Error('A picture may have at most 10 MB.')
    form.image_url = (await call<{ image_url: string }>('POST', address('pictures/'), file)).image_url
  } catch (error) {
    fault.value = (error as Error).message
  }
  picker.value.value = ''
}
</script>

<template>
  <ApiForm class="panel" :send="save" action="Save item">
    <div class="sides">
      <div class="stack">
        <FormField v-model="form.title" name="title" label="Title" required />
        <div class="halves fields">
          <ChannelField v-model="form.channel" none="Choose…" />
          <FormField v-model="form.creator" name="creator" label="Creator" />
        </div>
        <FormField v-model="form.description" name="description" label="Description" :rows="4" />
        <FormField v-model="form.categories" name="categories" label="Categories" hint="With | between them." />
        <FormField v-model="form.url" name="url" label="Link" />
        <div class="halves pairs">
          <FormField v-model="form.price" name="price" label="Price" type="number" min="0" step="any" />
          <FormField v-model="form.year" name="year" label="Year" type="number" />
          <FormField v-model="form.published_at" name="published_at" label="Published" type="datetime-local" />
          <FormField v-model="form.expires_at" name="expires_at" label="Expires" type="datetime-local" />
        </div>
        <FormField
          v-if="!item"
          v-model="form.item_id"
          name="item_id"
          label="Id"
          hint="The one that your own system uses. Leave it empty to have one made."
        />
      </div>
      <div class="stack">
        <ItemCover :item="{ ...record, title: form.title || 'New item' }" />
        <input ref="picker" type="file" accept="image/jpeg,image/png,image/webp,image/gif" hidden @change="upload" />
        <button class="button" type="button" @click="picker?.click()">Upload a picture</button>
        <p v-if="fault" class="notice bad" role="alert">{{ fault }}</p>
        <FormField
          v-model="form.image_url"
          name="image_url"
          label="Picture address"
          hint="With none, a cover is made from the title."
        />
      </div>
    </div>
  </ApiForm>
</template>

<style scoped>
.sides {
  display: grid;
  gap: 1.75rem;
}
.pairs {
  --least: 14rem;
}
@media (width >= 44rem) {
  .sides {
    grid-template-columns: minmax(0, 1fr) 15rem;
  }
}
</style>
