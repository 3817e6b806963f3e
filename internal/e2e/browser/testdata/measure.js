// Puts a widget into the page as a host does, and returns what Chromium makes of each of its elements.
(code => {
  const root = document.querySelector('body > div');
  root.innerHTML = code;

  const pixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  // A computed colour may be in any colour space. Relative colour syntax reads it as sRGB.
  function paint(value) {
    if (/^(url|context)/.test(value)) return null; // not one colour
    if (value === 'none') return [0, 0, 0, 0];
    pixel.fillStyle = `color(from ${value} srgb r g b / alpha)`;
    const [r, g, b, alpha = 1] = pixel.fillStyle.match(/-?[\d.]+(e-?\d+)?/g).map(Number);
    return [r, g, b, alpha].map(channel => 255 * Math.max(0, Math.min(channel, 1)));
  }

  // The box of a turned shape is that of points along its outline, not that of its turned box.
  function box(element) {
    let outermost = element.ownerSVGElement;
    while (outermost.ownerSVGElement) outermost = outermost.ownerSVGElement;
    const matrix = outermost.getScreenCTM().inverse().multiply(element.getScreenCTM());
    const { x, y, width, height } = element.getBBox();
    let points = [[x, y], [x + width, y], [x, y + height], [x + width, y + height]].map(p => new DOMPoint(...p));
    if (element instanceof SVGGeometryElement && (matrix.b || matrix.c)) {
      const length = element.getTotalLength(), steps = Math.ceil(length * 4);
      points = Array.from({ length: steps + 1 }, (_, i) => element.getPointAtLength(length * i / steps));
    }
    points = points.map(p => p.matrixTransform(matrix));
    const xs = points.map(p => p.x), ys = points.map(p => p.y);
    return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
  }

  const displayed = element => !element || getComputedStyle(element).display !== 'none' && displayed(element.parentElement);

  return Array.from(root.querySelectorAll('*'), element => {
    const style = getComputedStyle(element);
    const drawn = element.matches('rect, circle, ellipse, line, polyline, polygon, path, text, use') &&
      !element.closest('defs, symbol, marker') && style.visibility === 'visible' && displayed(element);
    return {
      name: element.localName.toLowerCase(),
      box: drawn ? box(element) : null,
      color: paint(style.color), background: paint(style.backgroundColor),
      fill: paint(style.fill), stroke: paint(style.stroke),
      fontSize: parseFloat(style.fontSize), fontWeight: Number(style.fontWeight),
    };
  });
})
