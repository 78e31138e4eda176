'use strict';
process.env.NODE_ENV = 'production';
const { createSSRApp } = require('vue');
const { renderToString } = require('vue/server-renderer');

const Row = {
  props: ['id'],
  template: `<tr :class="id % 2 ? 'odd' : 'even'"><td><a :href="'/products/' + id">{{ 'Product <' + id + '>' }}</a></td>
    <td :style="{ textAlign: 'right' }">{{ (id * 1.25).toFixed(2) }}</td></tr>`,
};

const Page = {
  props: ['visitor', 'rows'],
  components: { Row },
  template: `<main><h1>Hello, {{ visitor }}</h1><table><Row v-for="id in rows" :key="id" :id="id" /></table></main>`,
};

module.exports = (visitor, rows) => renderToString(createSSRApp(Page, { visitor, rows }));
