// Building the page. Strings only ever become text nodes and attribute values.

const SVG = 'http://www.w3.org/2000/svg';

// fill sets attributes and appends children, leaving out those that are false or missing.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

function byId(id) {
  return document.getElementById(id);
}

function count(n, noun) {
  return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
}

function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}
