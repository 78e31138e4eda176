'use strict';
// Primitives as text, and text as a terminal shows it.
/* eslint-disable no-control-regex */

/** @type {Record<string, string>} */
const ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\', "'": "\\'" };

/** Escapes all but the quotes. @param {string} text */
function escapeText(text) {
  let escaped = '';
  let from = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x20 && unit < 0x7f && unit !== 0x5c) continue;
    const code = /** @type {number} */ (text.codePointAt(index));
    if (code > 0xffff) index++;
    const isLoneSurrogate = code >= 0xd800 && code <= 0xdfff;
    if (code > 0x9f && !isLoneSurrogate) continue;
    const hex = code.toString(16);
    escaped += text.slice(from, index);
    escaped += ESCAPES[text[index]] ?? (isLoneSurrogate ? `\\u${hex}` : `\\x${hex.toUpperCase().padStart(2, '0')}`);
    from = index + 1;
  }
  return from === 0 ? text : escaped + text.slice(from);
}

/** In the first kind of quotes that the text does not contain. @param {string} text */
function quote(text) {
  const escaped = escapeText(text);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  return text.includes('`') || text.includes('${') ? `'${escaped.replaceAll("'", "\\'")}'` : `\`${escaped}\``;
}

/** @param {number | bigint} value @param {boolean} [separated] */
function numberText(value, separated) {
  const text = Object.is(value, -0) ? '-0' : `${value}${typeof value === 'bigint' ? 'n' : ''}`;
  if (!separated || text.includes('e')) return text;
  const [whole, fraction] = text.split('.');
  return whole.replace(/\B(?=(\d{3})+n?$)/g, '_') + (fraction ? `.${fraction.replace(/\d{3}(?=\d)/g, '$&_')}` : '');
}

/** @param {number} count @param {string} noun */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Removes a terminal's control sequences. @param {string} text */
function stripControls(text) {
  if (!text.includes('\x1b') && !text.includes('\x9b')) return text;
  return text.replace(
    /\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|[\x1b\x9b][[\]()#;?]*(?:\d{1,4}(?:[;:]\d{0,4})*)?[\dA-PR-TZcf-nq-uy=><~]/g,
    '',
  );
}

/** @param {string} character */
function widthOf(character) {
  if (character < '\x7f') return character < ' ' ? 0 : 1;
  if (character !== '\xad' && /[\p{Cc}\p{Cf}\p{Me}\p{Mn}]/u.test(character)) return 0;
  const isWide =
    /[\p{Emoji_Presentation}\u1100-\u115f\u2329\u232a\u2e80-\u303e\u3040-\u3247\u3250-\u4dbf\u4e00-\ua4c6\ua960-\ua97c\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6b\uff01-\uff60\uffe0-\uffe6\u{1b000}-\u{1b2ff}\u{1f200}-\u{1f251}\u{20000}-\u{3fffd}]/u;
  return isWide.test(character) ? 2 : 1;
}

/** How many columns of a terminal the text fills. @param {string} text */
function displayWidth(text) {
  let width = 0;
  for (const character of stripControls(text).normalize()) width += widthOf(character);
  return width;
}

module.exports = { displayWidth, escapeText, numberText, plural, quote, stripControls };
