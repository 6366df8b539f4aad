<script setup lang="ts">
import { ref } from 'vue'
import { age, count } from '@/text/format'
import { itemLink } from '@/text/links'
import { usePaged } from '../paging'
import { useParam } from '../params'
import ConsolePage from '../parts/ConsolePage.vue'
import FormDialog from '../parts/FormDialog.vue'
import PagedRows from '../parts/PagedRows.vue'
import SearchField from '../parts/SearchField.vue'
import SelectField from '../parts/SelectField.vue'
import { act, send } from '../request'

interface Review {
  key: number
  author: string
  item_id: string
  title: string
  rating: number
  text: string
  time: string | null
  approved: boolean
}

const [q, show] = [useParam('q'), useParam('show')]
const paged = usePaged<Review>('reviews/', () => ({ q: q.value, waiting: !show.value }), { size: 15 })
const removing = ref<Review>()
const removal = ref('remove_text')

const moderate = (action: string, reviews: Review[]) =>
  send('POST', 'reviews/', { action, keys: reviews.map(({ key }) => key) })
const approve = (reviews: Review[]) =>
  act(`${count(reviews.length, 'review')} approved.`, () => moderate('approve', reviews))
</script>

<template>
  <ConsolePage
    title="Reviews"
    about="A review is public as soon as it is written. It waits here until someone has read it."
  >
    <template #actions>
      <button
        v-if="!show && paged.query.data.value?.count"
        class="button"
        @click="approve(paged.query.data.value.results)"
      >
        Approve this page
      </button>
    </template>
    <div class="toolbar">
      <SearchField v-model="q" label="Search reviews" />
      <SelectField
        v-model="show"
        label="Show"
        :options="[
          ['', 'Waiting'],
          ['all', 'All reviews'],
        ]"
        bare
      />
    </div>
    <div class="panel">
      <PagedRows v-slot="{ rows }" :paged :empty="q || show ? 'No reviews match.' : 'No reviews are waiting.'">
        <ul>
          <li v-for="review in rows" :key="review.key" class="cluster apart">
            <div class="words stack tight">
              <div class="cluster">
                <RouterLink class="strong" :to="itemLink(review)">{{ review.title }}</RouterLink>
                <span class="tag">{{ review.rating }} ★</span>
                <span class="fine">{{ [review.author, age(review.time)].filter(Boolean).join(' · ') }}</span>
              </div>
              <p class="prose">{{ review.text }}</p>
            </div>
            <div class="cluster">
              <button class="button slim quiet" @click="((removing = review), (removal = 'remove_text'))">
                Remove
              </button>
              <span v-if="review.approved" class="tag good">Approved</span>
              <button v-else class="button slim" @click="approve([review])">Approve</button>
            </div>
          </li>
        </ul>
      </PagedRows>
    </div>
    <FormDialog
      v-if="removing"
      title="Remove this review?"
      action="Remove for good"
      :send="() => moderate(removal, removing ? [removing] : [])"
      danger
      @close="removing = undefined"
    >
      <p class="clamp muted">{{ removing.text }}</p>
      <SelectField
        v-model="removal"
        label="What goes"
        :options="[
          ['remove_text', 'The words. The stars stay.'],
          ['delete', 'The words and the stars.'],
        ]"
      />
    </FormDialog>
  </ConsolePage>
</template>

<style scoped>
li {
  font-size: 0.9rem;
}
li + li {
  margin-top: 0.85rem;
  padding-top: 0.85rem;
  border-top: 1px solid var(--line);
}
.words {
  flex: 1 1 20rem;
}
</style>
