'use strict';
// The class of each HTML tag. A class is made, and the script with its behaviour loaded, when a page first needs it.

const { defineLazy } = require('../../base/lazy.js');
const { tagAll } = require('../../web/idl/index.js');
const { Element, HTML } = require('./element.js');
const { HTMLElement, SVGElement, addSharedMembers } = require('./html-element.js');
const { reflect } = require('./reflect.js');

const SVG = 'http://www.w3.org/2000/svg';
const MATHML = 'http://www.w3.org/1998/Math/MathML';

const ENCODINGS = 'application/x-www-form-urlencoded|multipart/form-data|text/plain';
const SUBMITTER = `formAction@page formEnctype=|${ENCODINGS} formMethod=|get|post|dialog formNoValidate? formTarget`;
const FIELD = 'name disabled? required? autocomplete';
const TEXT_FIELD = `${FIELD} dirName maxLength% minLength% placeholder readOnly?`;
const FETCHED = 'crossOrigin! referrerPolicy fetchPriority=auto|high|low';
const HYPERLINK = 'href@ target download ping rel relList:rel~ referrerPolicy';
const INPUT_TYPES =
  'text|hidden|search|tel|url|email|password|date|month|week|time|datetime-local|number|range|color|checkbox|radio|' +
  'file|submit|image|reset|button';

const forms = () => require('./html-forms.js');
const fields = () => require('./html-fields.js');
const selects = () => require('./html-select.js');
const interactive = () => require('./html-interactive.js');
const tables = () => require('./html-tables.js');
const sheets = () => require('./sheets.js');
const content = () => require('./html-content.js');

/**
 * For `HTML…Element`: its tags, its reflected attributes, and the script that exports its other members.
 *
 * @type {Record<string, [tags: string, reflected?: string, script?: () => any]>}
 */
const KINDS = {
  Anchor: ['a', `${HYPERLINK} hreflang type name`, interactive],
  Area: ['area', `${HYPERLINK} alt coords shape`, interactive],
  Audio: ['audio'],
  Base: ['base', 'href@page target'],
  Body: ['body'],
  BR: ['br'],
  Button: ['button', `name disabled? value type=submit|reset|button ${SUBMITTER}`, forms],
  Canvas: ['canvas', 'width+300 height+150'],
  Data: ['data', 'value'],
  DataList: ['datalist', '', selects],
  Details: ['details', 'open? name', interactive],
  Dialog: ['dialog', 'open?', interactive],
  Div: ['div', 'align'],
  DList: ['dl'],
  Embed: ['embed', 'src@ type width height'],
  FieldSet: ['fieldset', 'name disabled?', forms],
  Font: ['font', 'color face size'],
  Form: [
    'form',
    `acceptCharset:accept-charset action@page autocomplete=on|off enctype=${ENCODINGS} encoding:enctype=${ENCODINGS} ` +
      'method=get|post|dialog name noValidate? target rel relList:rel~',
    forms,
  ],
  Head: ['head'],
  Heading: ['h1 h2 h3 h4 h5 h6', 'align'],
  HR: ['hr'],
  Html: ['html'],
  IFrame: [
    'iframe',
    'src@ srcdoc name sandbox~ allow allowFullscreen? width height referrerPolicy loading=auto|lazy|eager',
  ],
  Image: [
    'img',
    `alt src@ srcset sizes useMap isMap? width+0 height+0 name decoding=auto|sync|async loading=auto|lazy|eager ${FETCHED}`,
  ],
  Input: [
    'input',
    `${TEXT_FIELD} ${SUBMITTER} type=${INPUT_TYPES} accept alt defaultChecked:checked? defaultValue:value ` +
      'max min multiple? pattern size+20 src@ step width+0 height+0',
    fields,
  ],
  Label: ['label', 'htmlFor:for', forms],
  Legend: ['legend', '', forms],
  LI: ['li', 'value#0 type'],
  Link: ['link', `href@ rel relList:rel~ as media integrity hreflang type sizes~ disabled? ${FETCHED}`, sheets],
  Map: ['map', 'name'],
  Media: ['', 'src@ crossOrigin! preload=metadata|none|auto autoplay? loop? controls? defaultMuted:muted?', content],
  Menu: ['menu'],
  Meta: ['meta', 'name httpEquiv:http-equiv content media'],
  Meter: ['meter', '', content],
  Mod: ['ins del', 'cite@ dateTime'],
  Object: ['object', 'data@ type name width height', forms],
  OList: ['ol', 'reversed? start#1 type'],
  OptGroup: ['optgroup', 'disabled? label'],
  Option: ['option', 'disabled? defaultSelected:selected?', selects],
  Output: ['output', 'name htmlFor:for~', forms],
  Paragraph: ['p', 'align'],
  Param: ['param', 'name value type valueType'],
  Picture: ['picture'],
  Pre: ['pre listing xmp'],
  Progress: ['progress', '', content],
  Quote: ['blockquote q', 'cite@'],
  Script: ['script', `src@ type defer? noModule? integrity charset ${FETCHED}`, () => require('./html-script.js')],
  Select: ['select', `${FIELD} multiple? size+0`, selects],
  Slot: ['slot', 'name', () => require('./slots.js')],
  Source: ['source', 'src@ type srcset sizes media width+0 height+0'],
  Span: ['span'],
  Style: ['style', 'media type', sheets],
  Table: ['table', 'border width cellPadding cellSpacing', tables],
  TableCaption: ['caption'],
  TableCell: ['td th', 'colSpan+1 rowSpan+1 headers abbr scope=|row|col|rowgroup|colgroup', tables],
  TableCol: ['col colgroup', 'span+1'],
  TableRow: ['tr', '', tables],
  TableSection: ['thead tbody tfoot', '', tables],
  Template: ['template', '', content],
  TextArea: ['textarea', `${TEXT_FIELD} cols+20 rows+2 wrap`, fields],
  Time: ['time', 'dateTime'],
  Title: ['title', '', content],
  Track: ['track', 'kind=subtitles|captions|descriptions|chapters|metadata src@ srclang label default?'],
  UList: ['ul', 'type'],
  Unknown: [''],
  Video: ['video', 'width+0 height+0 poster@ playsInline?'],
};

/** The tags that have no class of their own. */
const PLAIN =
  'abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em figcaption figure footer ' +
  'header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp search ' +
  'section small strike strong sub summary sup tt u var wbr';

/** For `SVG…Element`: the kinds that extend each. They tell elements apart, and have none of SVG's geometry. */
const SVG_FAMILIES = {
  '': 'Graphics Gradient ClipPath Desc Filter Marker Mask Metadata Pattern Script Stop Style Title View',
  Graphics: 'Geometry TextContent A Defs ForeignObject G Image SVG Switch Symbol Use',
  Geometry: 'Circle Ellipse Line Path Polygon Polyline Rect',
  Gradient: 'LinearGradient RadialGradient',
  TextContent: 'TextPositioning TextPath',
  TextPositioning: 'Text TSpan',
};
/** The name of each SVG tag's class. @type {Map<string, string>} */
const svgClassNames = new Map();

/** @type {Record<string, any>} */
const classes = {};
/** @type {Map<string, typeof Element>} */
const classByTag = new Map();

/** @param {string} name @param {typeof Element} Parent */
function subclass(name, Parent) {
  const Class = Object.defineProperty(class extends Parent {}, 'name', { value: name });
  tagAll({ [name]: Class });
  return Class;
}

/** @param {string} kind */
function defineKind(kind) {
  const [, reflected, script] = KINDS[kind];
  const isMedia = kind === 'Audio' || kind === 'Video';
  const Class = subclass(`HTML${kind}Element`, isMedia ? classes.HTMLMediaElement : HTMLElement);
  if (reflected) reflect(Class, reflected);
  for (const members of script?.().members[kind] ?? []) {
    if (typeof members === 'function') members(Class);
    else Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
  }
  return Class;
}

/** @param {string} tag @returns {typeof Element} */
function classFor(tag) {
  if (tag.includes('-')) return HTMLElement;
  const isAmong = (/** @type {string} */ tags) => ` ${tags} `.includes(` ${tag} `);
  const kind = Object.keys(KINDS).find((each) => isAmong(KINDS[each][0]));
  if (!kind && !isAmong(PLAIN)) return classes.HTMLUnknownElement;
  const Class = kind ? classes[`HTML${kind}Element`] : HTMLElement;
  classByTag.set(tag, Class);
  return Class;
}

for (const kind of Object.keys(KINDS)) defineLazy(classes, `HTML${kind}Element`, () => defineKind(kind));
defineLazy(classes, 'MathMLElement', () => addSharedMembers(subclass('MathMLElement', Element)));
for (const [parent, kinds] of Object.entries(SVG_FAMILIES)) {
  for (const kind of kinds.split(' ')) {
    const name = `SVG${kind}Element`;
    defineLazy(classes, name, () => subclass(name, parent ? classes[`SVG${parent}Element`] : SVGElement));
    if (!(kind in SVG_FAMILIES))
      svgClassNames.set(
        kind.replace(/^[A-Z]+/, (start) => start.toLowerCase()),
        name,
      );
  }
}

/** @param {unknown} document @param {string} name @param {string | null} namespace @returns {any} */
function createElement(document, name, namespace) {
  if (namespace === HTML) return new (classByTag.get(name) ?? classFor(name))(document, name, namespace);
  if (namespace === SVG) return new (classes[svgClassNames.get(name) ?? ''] ?? SVGElement)(document, name, namespace);
  return new (namespace === MATHML ? classes.MathMLElement : Element)(document, name, namespace);
}

module.exports = { classes, createElement };
