// Renders a table of 100 rows.
import page from '../vue-page.cjs';
import { check } from '../data.mjs';

export default (scale) => async () => check((await page('Ada', 100 * scale)).endsWith('</table></main>'), true);
