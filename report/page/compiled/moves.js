"use strict";
const DRAWN_PARTS = 'rect, circle, ellipse, line, path, polyline, polygon, text, use, image';
const MOVE_POINTS = 64;
function drawnPart(element, drawing, fromFrame) {
    const shown = element.getBoundingClientRect(), ownToFrame = element.getScreenCTM();
    if (shown.width + shown.height === 0 || !ownToFrame || element.closest('defs, marker, symbol, clipPath, mask, pattern'))
        return [];
    const toDrawing = fromFrame.multiply(DOMMatrix.fromMatrix(ownToFrame));
    const at = (x, y) => new DOMPoint(x, y).matrixTransform(toDrawing);
    const part = (kind, points, place = points) => [{ key: `${drawing} ${kind} ${place.map(({ x, y }) => [Math.round(x * 100), Math.round(y * 100)]).join()}`, drawing, kind, points }];
    if (isStroke(element)) {
        const route = element, length = route.getTotalLength();
        return part('arrow', Array.from({ length: MOVE_POINTS + 1 }, (_, i) => {
            const { x, y } = route.getPointAtLength(length * i / MOVE_POINTS);
            return at(x, y);
        }));
    }
    const { x, y, width, height } = element.getBBox();
    const corners = [at(x, y), at(x + width, y), at(x + width, y + height), at(x, y + height)];
    if (element.localName !== 'text')
        return part('shape', corners);
    const anchor = (name) => Number.parseFloat(element.getAttribute(name) ?? '') || 0;
    return part('label', corners, [at(anchor('x'), anchor('y'))]);
}
function measureDrawings(code, host) {
    return new Promise(resolve => {
        const frame = openFrame({ code, offsets: [], host, theme: host.themes[0] }, ({ root }) => {
            fitFrame(frame, root);
            const drawings = [...root.querySelectorAll('svg:not(svg svg)')];
            const toFrame = drawings.map(drawing => DOMMatrix.fromMatrix(drawing.getScreenCTM() ?? undefined));
            const parts = drawings.flatMap((drawing, i) => [...drawing.querySelectorAll(DRAWN_PARTS)]
                .filter(element => element.namespaceURI === drawing.namespaceURI)
                .flatMap(element => drawnPart(element, i, toFrame[i]?.inverse() ?? new DOMMatrix())));
            frame.remove();
            resolve({ parts, toFrame });
        });
        frame.className = 'measuring';
        document.body.append(frame);
    });
}
function partsNotIn(parts, others) {
    const kept = new Set(others.map(part => part.key)), moved = parts.filter(part => !kept.has(part.key));
    const holds = ({ points: [from, , to] }, { x, y }) => from && to && from.x <= x && x <= to.x && from.y <= y && y <= to.y;
    const shapes = moved.filter(part => part.kind === 'shape');
    return moved.filter(({ kind, drawing, points: [from, , to] }) => kind !== 'label' || !from || !to ||
        !shapes.some(shape => shape.drawing === drawing && holds(shape, new DOMPoint((from.x + to.x) / 2, (from.y + to.y) / 2))));
}
async function markMoves({ widget, host, panes }, earlier) {
    if (!widget || !host || panes.length === 0 || !/<svg/i.test(earlier))
        return;
    const [before, after] = await Promise.all([measureDrawings(earlier, host), measureDrawings(widget.code, host)]);
    const outlines = (parts, className) => parts.map(({ kind, drawing, points }) => svg(kind === 'arrow' ? 'polyline' : 'polygon', {
        class: `${className} ${kind}`,
        points: points.map(point => point.matrixTransform(after.toFrame[drawing])).map(({ x, y }) => `${x},${y}`).join(' '),
    }));
    const marks = [...outlines(partsNotIn(before.parts, after.parts), 'old'), ...outlines(partsNotIn(after.parts, before.parts), 'new')];
    if (marks.length === 0)
        return;
    for (const { view, marks: numbers } of panes) {
        numbers.before(svg('svg', { class: 'moves', viewBox: `0 0 ${host.width} 1`, preserveAspectRatio: 'xMinYMin', 'aria-hidden': 'true' }, ...marks.map(mark => mark.cloneNode())));
        view.previousElementSibling?.append(html('small', { class: 'moves-key' }, html('i', { class: 'new' }), 'moved', html('i', { class: 'old' }), 'was here'));
    }
}
