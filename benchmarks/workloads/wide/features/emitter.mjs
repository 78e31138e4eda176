// 100 emitters, each with a few listeners that come and go and 30 events.
import { EventEmitter } from 'node:events';
import { check } from '../data.mjs';

export default (scale) => () => {
  let total = 0;
  const add = (amount) => void (total += amount);
  const count = () => void total++;
  for (let index = 0; index < 100 * scale; index++) {
    const emitter = new EventEmitter().on('data', add).on('data', count).once('end', count);
    for (let event = 0; event < 28; event++) emitter.emit(event % 7 ? 'data' : 'unheard', 2);
    emitter.off('data', add).emit('end');
    emitter.emit('end');
  }
  check(total, 7300 * scale);
};
