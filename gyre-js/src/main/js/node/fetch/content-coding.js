'use strict';

const { Duplex, Readable, pipeline } = require('../stream/index.js');
/** @type {any} */
const zlib = require('../zlib/index.js');

/** Each layer multiplies what a few bytes can grow to. */
const MAX_CODINGS = 5;

/** Like browsers, accept a compressed stream that lacks its trailer. */
const LENIENT = { flush: zlib.constants.Z_SYNC_FLUSH, finishFlush: zlib.constants.Z_SYNC_FLUSH };

/** Servers send "deflate" both with a zlib header and without. @param {AsyncIterable<Uint8Array>} source */
async function* inflate(source) {
  const rest = source[Symbol.asyncIterator]();
  const { done, value: first } = await rest.next();
  if (done) return;
  const inflater = (first[0] & 0x0f) === 8 ? zlib.createInflate(LENIENT) : zlib.createInflateRaw(LENIENT);
  inflater.write(first);
  pipeline({ [Symbol.asyncIterator]: () => rest }, inflater, () => {});
  yield* inflater;
}

const gunzip = () => zlib.createGunzip(LENIENT);

const DECODERS = new Map([
  ['gzip', gunzip],
  ['x-gzip', gunzip],
  ['deflate', () => Duplex.from(inflate)],
  ['zstd', () => zlib.createZstdDecompress({ finishFlush: zlib.constants.ZSTD_e_flush })],
  ['br', () => zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH })],
]);

/**
 * Puts decoders between an exchange and its download, unless a coding is unknown.
 *
 * @param {InstanceType<typeof import('./download.js').Download>} download
 * @param {string} header
 * @param {import('./download.js').Source & {broken(error: unknown): void}} exchange
 * @returns {import('./download.js').Sink} where the exchange puts the body
 */
function decodeInto(download, header, exchange) {
  const codings = header.toLowerCase().split(',');
  if (codings.length > MAX_CODINGS) {
    throw new Error(`too many content-encodings in response: ${codings.length}, maximum allowed is ${MAX_CODINGS}`);
  }
  const decoders = codings.reverse().map((coding) => DECODERS.get(coding.trim()));
  if (decoders.includes(undefined)) return download;
  const encoded = new Readable({ read: () => exchange.resume() });
  // The last stream reports any error.
  /** @type {any} */
  const decoded = pipeline(encoded, ...decoders.map((create) => create?.()), () => {});
  decoded.on('data', (/** @type {Uint8Array} */ chunk) => download.push(chunk) || decoded.pause());
  decoded.on('end', () => download.push(null));
  decoded.on('error', (/** @type {unknown} */ error) => download.isArriving && exchange.broken(error));
  download.source = {
    resume: () => decoded.resume(),
    abandon() {
      encoded.destroy();
      exchange.abandon();
    },
  };
  return encoded;
}

module.exports = { decodeInto };
