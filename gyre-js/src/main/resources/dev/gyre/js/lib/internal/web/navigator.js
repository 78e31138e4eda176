'use strict';

const process = require('../../node/process.js');
const { illegalConstructor } = require('../errors.js');
const { exposeInterface } = require('./idl.js');

/** @type {Record<string, string>} */
const PLATFORMS = { darwin: 'MacIntel', win32: 'Win32' };

class Navigator {
  constructor() {
    throw illegalConstructor();
  }

  get hardwareConcurrency() {
    return require('../../node/os.js').availableParallelism();
  }
  get language() {
    return new Intl.Collator().resolvedOptions().locale;
  }
  get languages() {
    return Object.freeze([this.language]);
  }
  get userAgent() {
    return `Node.js/${Number.parseInt(process.versions.node)}`;
  }

  get platform() {
    const { platform, arch } = process;
    return (
      PLATFORMS[platform] ?? `${platform[0].toUpperCase()}${platform.slice(1)} ${arch === 'x64' ? 'x86_64' : arch}`
    );
  }
}
exposeInterface(Navigator);

module.exports = { Navigator, navigator: Object.create(Navigator.prototype) };
