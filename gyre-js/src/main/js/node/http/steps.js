'use strict';
// A step of the Java parser is one number, whose bits are those of `ScriptParser`.

const KIND = 7;
const HEAD = 1;
const BODY = 2;
const END = 3;
const FAULT = 4;

const IN_MESSAGE = 1 << 3;

const HAS_INPUT = 1 << 3;
const HAS_TRAILERS = 1 << 4;

const KEEPS_ALIVE = 1 << 3;
const UPGRADE = 1 << 4;
const HAS_HOST = 1 << 5;
const HAS_EXPECT = 1 << 6;
const NO_BODY = 1 << 7;
const METHOD_OR_STATUS = 1023;
const IS_REPORTED = 1 << 26;

/** @param {number} step a `HEAD` */
const methodOrStatus = (step) => (step >> 16) & METHOD_OR_STATUS;

module.exports = {
  BODY,
  END,
  FAULT,
  HAS_EXPECT,
  HAS_HOST,
  HAS_INPUT,
  HAS_TRAILERS,
  HEAD,
  IN_MESSAGE,
  IS_REPORTED,
  KEEPS_ALIVE,
  KIND,
  NO_BODY,
  UPGRADE,
  methodOrStatus,
};
