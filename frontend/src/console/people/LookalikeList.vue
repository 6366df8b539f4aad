<script setup lang="ts">
import { usePaged } from '../paging'
import DataTable from '../parts/DataTable.vue'
import PagedRows from '../parts/PagedRows.vue'
import { act, send } from '../request'
import type { User } from '../shapes'
import UserName from './UserName.vue'

type Pair = { key: number; ratings: number; first: User; second: User }

const paged = usePaged<Pair>('lookalikes/')
const clear = ({ first, second }: Pair) =>
  act('This pair will not be listed again.', () =>
    send('POST', 'lookalikes/', { first: first.key, second: second.key }),
  )
</script>

<template>
  <p class="muted small">
    Each training run lists the users whose long series of ratings are nearly the same. Open one to deactivate or delete
    it.
  </p>
  <div class="panel">
    <PagedRows v-slot="{ rows }" :paged empty="No accounts are flagged.">
      <DataTable label="Near-identical users" :heads="['One', 'The other', '>Ratings', '~Actions']">
        <tr v-for="pair in rows" :key="pair.key">
          <td class="wide"><UserName :user="pair.first" /></td>
          <td class="wide"><UserName :user="pair.second" /></td>
          <td class="figure">{{ pair.ratings }}</td>
          <td class="figure"><button class="button slim" @click="clear(pair)">Both are fine</button></td>
        </tr>
      </DataTable>
    </PagedRows>
  </div>
</template>
