'use strict';
// What to do next when a page's code was written for Node.

const RUN_AS_NODE = 'If this program is for Node, leave --browser out.';

/** Lines to print after an uncaught error's stack. @param {string} message @returns {string[]} */
function hintsFor(message) {
  const [, name] =
    /ReferenceError: (require|module|exports|process|Buffer|__dirname) is not defined$/.exec(message) ?? [];
  if (name) {
    const remedy = /require|module|exports/.test(name)
      ? ' Use import and export, in a module script or an .mjs file.'
      : '';
    return [`Hint: A page has no ${name}.${remedy} ${RUN_AS_NODE}`];
  }
  return message.includes('Failed to fetch the module node:')
    ? [`Hint: A page has none of Node's modules. ${RUN_AS_NODE}`]
    : [];
}

module.exports = { hintsFor };
