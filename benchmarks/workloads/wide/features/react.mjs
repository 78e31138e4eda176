// Renders a table of 100 rows.
import app from '../../embed/app.cjs';
import { check } from '../data.mjs';

export default (scale) => () => check(app.page('Ada', 100 * scale).endsWith('</table></main>'), true);
