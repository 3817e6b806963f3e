// Turning a widget's code into nodes that can do nothing but be looked at.
//
// The frame's sandbox stops scripts and forms, and the page's content policy stops
// fetches. This file removes what neither covers, such as <link rel=preconnect>.

const ELEMENT_TAG = 'data-widgetlint-element';
const ACTIVE_ELEMENTS = 'script, noscript, link, meta, base, iframe, frame, fencedframe, object, embed';

// The only way that the content policy leaves to parse a string as markup.
const framePolicy = globalThis.trustedTypes?.createPolicy('frames', { createHTML: markup => markup });

function forFrame(markup) {
  return framePolicy?.createHTML(markup) ?? markup;
}

// A form's fields and a document's images shadow its members by name, as with
// <input name="remove">. So the methods of a widget's elements are taken from the prototype.
function invoke(element, method, ...args) {
  return Element.prototype[method].call(element, ...args);
}

// parseWidget returns a <div> that holds the widget, parsed as a host does it, and the
// elements whose tag names end at the offsets. The nodes are moved into the frame as
// they are: markup that is written out and parsed again can turn into something else.
function parseWidget(code, offsets) {
  const inert = document.implementation.createHTMLDocument('');
  const root = inert.createElement('div');
  const placeholder = inert.createElement('template');
  root.innerHTML = forFrame(tagElements(code, offsets));

  // A placeholder keeps :nth-child() and "+" matching what they did.
  for (const active of root.querySelectorAll(ACTIVE_ELEMENTS)) active.replaceWith(placeholder.cloneNode());
  const elements = new Map();
  for (const element of root.querySelectorAll('*')) {
    const offset = invoke(element, 'getAttribute', ELEMENT_TAG);
    if (offset && !elements.has(Number(offset))) elements.set(Number(offset), element);
    disarm(element);
  }
  return { root, elements };
}

function tagElements(code, offsets) {
  let tagged = '', from = 0;
  for (const offset of [...offsets].sort((a, b) => a - b)) {
    tagged += `${code.slice(from, offset)} ${ELEMENT_TAG}="${offset}"`;
    from = offset;
  }
  return tagged + code.slice(from);
}

function disarm(element) {
  const isLink = invoke(element, 'matches', 'a, area');
  for (const name of invoke(element, 'getAttributeNames')) {
    const value = invoke(element, 'getAttribute', name);
    if (isLink && name.endsWith('href')) {
      invoke(element, 'setAttribute', name, 'about:blank'); // it still looks like a link
    } else if (/^(on|(form)?action$|ping$|autofocus$)/.test(name) || name === 'attributeName' && value.includes('href')) {
      invoke(element, 'removeAttribute', name);
    }
  }
}
