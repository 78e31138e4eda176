'use strict';
// The flags of `HeadWriter` and `WriterBinding`.

module.exports = {
  KEEP_ALIVE: 1,
  LAST: 1 << 1,
  CHUNKED: 1 << 2,
  HAS_BODY: 1 << 3,
  MAY_CHUNK: 1 << 4,
  SELF_DELIMITING: 1 << 5,
  SEND_DATE: 1 << 6,
  SAY_CLOSE: 1 << 7,
  OMIT_CONNECTION: 1 << 8,
  OMIT_CONTENT_LENGTH: 1 << 9,
  OMIT_TRANSFER_ENCODING: 1 << 10,
  SAYS_LENGTH: 1 << 16,
  SAYS_TRAILER: 1 << 17,
  SAYS_EXPECT: 1 << 18,
  BEYOND_ASCII: 1 << 19,
};
