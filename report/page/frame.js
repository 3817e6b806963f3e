// A sandboxed frame that shows a widget as its host would in one theme.

// allow-same-origin lets this page fill and measure the frame. It is safe only because
// allow-scripts is absent: never add that.
const SANDBOX = 'allow-same-origin';

const EMPTY_FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="script-src 'none'">`;
const FRAME_HEIGHT = { least: 40, nominal: 600, most: 4000 };

// Hosts give form controls a flat look, which profiles do not spell out.
// Without scripts a canvas is only its fallback text, so it is drawn as the space that a chart would fill.
const FRAME_CSS = `
:root { overflow: hidden !important }
:where(body > div) { display: flow-root }
:where(button, select, textarea, input:not([type=range], [type=checkbox], [type=radio])) { padding: 4px 12px; border: 1px solid #8886; border-radius: 8px }
:where(canvas) {
  display: grid; place-items: center; box-sizing: border-box; height: 100%; min-height: 120px; padding: 16px;
  border: 1px dashed #8888; border-radius: 8px; color: #888; font-size: 13px; text-align: center;
}
canvas:empty::before { content: "Drawn by a script" }`;

// openFrame returns a frame, and calls ready with the widget's root and tagged elements once it is in there.
function openFrame({ code, offsets, host, theme }, ready) {
  const frame = html('iframe', { sandbox: SANDBOX, inert: '', title: `The widget in the ${theme.name} theme` });
  frame.style.cssText = `width: ${host.width}px; color-scheme: ${theme.name}`;
  frame.srcdoc = forFrame(EMPTY_FRAME);
  frame.addEventListener('load', () => {
    const { documentElement, head, body } = frame.contentDocument;
    const { root, elements } = parseWidget(code, offsets);
    fill(documentElement, theme.root ?? {}, []);
    head.append(html('style', {}, theme.css + FRAME_CSS));
    body.append(root, hostMarkers(host)); // last, so that the widget's own ids win
    for (const style of root.querySelectorAll('style')) pinTheme(style.sheet, theme.name);
    stopAnimations(root);
    ready({ root, elements });
  }, { once: true });
  return frame;
}

// fitFrame makes a frame as high as its widget, and returns that height. It
// measures at a fixed height, or a widget sized in vh would grow on every call.
function fitFrame(frame, root) {
  frame.style.height = `${FRAME_HEIGHT.nominal}px`;
  const content = Math.max(root.offsetTop + root.scrollHeight, root.parentNode.offsetHeight);
  const height = clamp(content, FRAME_HEIGHT.least, FRAME_HEIGHT.most);
  frame.style.height = `${height}px`;
  return height;
}

function hostMarkers(host) {
  const arrowhead = id => svg('marker',
    { id, viewBox: '0 0 10 10', refX: 8, refY: 5, markerWidth: 6, markerHeight: 6, orient: 'auto-start-reverse' },
    svg('path', { d: 'M2 1L8 5L2 9', fill: 'none', stroke: 'context-stroke', 'stroke-width': 1.5, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' }));
  return svg('svg', { style: 'position: absolute; width: 0; height: 0' }, ...(host.markers ?? []).map(arrowhead));
}

// pinTheme settles the prefers-color-scheme queries of a sheet or rule.
// Not every browser lets them follow the color-scheme of a frame.
function pinTheme(rule, theme) {
  const query = /\(\s*prefers-color-scheme\s*:\s*(\w+)\s*\)/gi;
  if (rule?.media?.mediaText.match(query)) {
    rule.media.mediaText = rule.media.mediaText.replace(query, (_, asked) => asked.toLowerCase() === theme ? '(min-width: 0)' : '(max-width: 0)');
  }
  for (const inner of rule?.cssRules ?? []) pinTheme(inner, theme);
}

// A picture holds still, so that its marks stay in place. What fades in is shown as it ends.
function stopAnimations(root) {
  for (const animation of root.getAnimations({ subtree: true })) {
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    else animation.pause();
  }
  for (const drawing of root.querySelectorAll('svg')) drawing.pauseAnimations?.();
}
