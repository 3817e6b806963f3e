// Measuring a widget's elements, in the pixels of their frame.

const OUTLINE_GAP = 3;
const NUMBER_LIFT = 9; // a number stands clear of what it marks
const ROUTE_POINTS = 96;

// outlineOf returns the shape that marks an element, and a point for its number; nothing if it is not shown.
function outlineOf(element, frameSize) {
  const box = invoke(element, 'getBoundingClientRect');
  if (box.width + box.height === 0) return undefined;
  return isStroke(element) ? routeOutline(element) : boxOutline(box, frameSize);
}

// The box around an arrow would cover much that is not the arrow.
function isStroke(element) {
  return element.namespaceURI === SVG &&
    (element.matches('line') || element.matches('path, polyline') && getComputedStyle(element).fill === 'none');
}

function routeOutline(element) {
  const length = element.getTotalLength(), toFrame = element.getScreenCTM();
  const points = Array.from({ length: ROUTE_POINTS + 1 }, (_, i) => element.getPointAtLength(length * i / ROUTE_POINTS).matrixTransform(toFrame));
  return {
    tag: 'polyline',
    attributes: { points: points.map(p => `${p.x},${p.y}`).join(' ') },
    anchor: points[ROUTE_POINTS / 8],
  };
}

// What is cut off by the frame is marked at its edge.
function boxOutline(box, { width, height }) {
  const reach = 2 * OUTLINE_GAP;
  const x = clamp(box.left - OUTLINE_GAP, -reach, width), y = clamp(box.top - OUTLINE_GAP, -reach, height);
  const right = clamp(box.right + OUTLINE_GAP, 0, width + reach), bottom = clamp(box.bottom + OUTLINE_GAP, 0, height + reach);
  return { tag: 'rect', attributes: { x, y, width: right - x, height: bottom - y, rx: 4 }, anchor: { x, y: y - NUMBER_LIFT } };
}
