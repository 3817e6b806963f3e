"use strict";
function pixelsIn(canvas, box) {
    try {
        const image = canvas.getContext('2d')?.getImageData(box.x, box.y, Math.ceil(box.width), Math.ceil(box.height));
        if (!image)
            return [];
        const view = new DataView(image.data.buffer);
        return Array.from({ length: image.data.length / 4 }, (_, i) => view.getUint32(4 * i));
    }
    catch {
        return [];
    }
}
function hasInk(pen) {
    const { width, height } = pen.canvas, band = 64;
    for (let y = 0; y < height && width > 0; y += band) {
        if (new Uint32Array(pen.getImageData(0, y, width, band).data.buffer).some(pixel => pixel !== 0))
            return true;
    }
    return false;
}
function standsBare(canvas, color) {
    const { width, height } = canvas, bytes = width * height > 0 && canvas.getContext('2d')?.getImageData(0, 0, width, height).data;
    if (!bytes)
        return false;
    const view = new DataView(bytes.buffer), at = (i) => view.getUint32(4 * i), reach = 3;
    let solid = 0, onPage = 0, onInk = 0;
    for (let i = reach * width; i < width * (height - reach); i++) {
        if (at(i) !== color || at(i + 1) !== color || at(i + width) !== color)
            continue;
        solid++;
        for (const beyond of [at(i - reach), at(i + reach), at(i - reach * width), at(i + reach * width)]) {
            if ((beyond & 0xff) < 0x40)
                onPage++;
            else if (beyond !== color && (beyond & 0xff) === 0xff)
                onInk++;
        }
    }
    return solid >= 30 && solid < 0.4 * width * height && onPage > onInk;
}
function backgroundOf(pixels, text) {
    const ink = parseColor(text.color), counts = new Map();
    for (const pixel of pixels)
        counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
    const [commonest] = [...counts].filter(([pixel]) => pixel !== ink).sort((a, b) => b[1] - a[1]);
    if (!commonest || commonest[1] < pixels.length / 5 || counts.size < 2)
        return '';
    const blends = pixels.filter(pixel => isBlend(pixel, commonest[0], (ink | 0xff) >>> 0));
    return blends.length >= 0.9 * pixels.length ? `#${commonest[0].toString(16).padStart(8, '0')}` : '';
}
function parseColor(color) {
    if (color.startsWith('#'))
        return parseInt(`${color.slice(1)}ff`, 16);
    const [red = 0, green = 0, blue = 0, alpha = 1] = (color.match(/[\d.]+/g) ?? []).map(Number);
    return ((red << 24) | (green << 16) | (blue << 8) | Math.round(255 * alpha)) >>> 0;
}
function isBlend(pixel, background, ink) {
    const slack = 8;
    return [24, 16, 8, 0].every(shift => {
        const premultiplied = (p) => ((p >>> shift) & 0xff) * (shift === 0 ? 1 : (p & 0xff) / 255);
        const ends = [premultiplied(background), premultiplied(ink)], value = premultiplied(pixel);
        return value >= Math.min(...ends) - slack && value <= Math.max(...ends) + slack;
    });
}
