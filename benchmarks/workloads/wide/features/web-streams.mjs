// 200 records through a transform to a writable.
import { check, records } from '../data.mjs';

export default function (scale) {
  const all = records(200 * scale);
  return async () => {
    let [sent, received] = [0, 0];
    const pull = (controller) => (sent < all.length ? controller.enqueue(all[sent++]) : controller.close());
    await new ReadableStream({ pull })
      .pipeThrough(new TransformStream({ transform: ({ id }, controller) => controller.enqueue(id) }))
      .pipeTo(new WritableStream({ write: (id) => check(id, received++) }));
    check(received, all.length);
  };
}
