// Puts a widget into the page as a chat host does: first its markup, then its scripts.

async function loadWidget(setup: Setup, sites: Sites, camera: Camera): Promise<void> {
  const root = document.body.firstElementChild as HTMLElement;
  sites.scriptPrefix = setup.scriptPrefix;
  camera.aim(root, setup.siteAttribute);
  actAsHost(setup);
  if (setup.ownPage) {
    const page = new DOMParser().parseFromString(setup.markup, 'text/html');
    copyAttributes(page.documentElement, document.documentElement);
    copyAttributes(page.body, document.body);
    root.append(...page.head.childNodes, ...page.body.childNodes);
  } else {
    root.innerHTML = setup.markup;
  }
  for (const element of root.querySelectorAll('*')) {
    sites.set(element, element.getAttribute(setup.siteAttribute) ?? '');
    element.removeAttribute(setup.siteAttribute);
    if (setup.stripped?.includes(element.localName)) element.remove();
  }
  const scripts = setup.runsScripts ? [...root.querySelectorAll('script')] : [];
  for (const script of scripts.toSorted((a, b) => turnOf(a, setup.ownPage) - turnOf(b, setup.ownPage))) {
    await runScript(script, setup, sites.of(script));
    if (script.hasAttribute('src')) adjustLibraries();
  }
  document.dispatchEvent(new Event('DOMContentLoaded', { bubbles: true }));
  window.dispatchEvent(new Event('load'));
}

/** turnOf orders scripts. A host loads a fragment's libraries before it runs the inline scripts. */
function turnOf(script: Element, ownPage: boolean): number {
  const type = script.getAttribute('type');
  if (type === 'importmap') return 0;
  if (type === 'module' || (ownPage && script.hasAttribute('defer') && script.hasAttribute('src'))) return 3;
  return ownPage || script.hasAttribute('src') ? 1 : 2;
}

/** runScript swaps a script that innerHTML left inert for one that runs, and waits until it has. */
async function runScript(inert: Element, setup: Setup, site: Site): Promise<void> {
  const script = document.createElement('script');
  copyAttributes(inert, script);
  script.removeAttribute('integrity'); // a local copy may be another build of the library
  if (!setup.ownPage) script.removeAttribute('onload'); // the host's loader takes its place
  const isCode = /^(|module|(text|application)\/(java|ecma)script)$/i.test(script.type.trim()) && !script.noModule;
  script.async = false;
  script.crossOrigin = 'anonymous'; // or the page would not hear what a library throws
  script.text = inert.textContent + (isCode || /babel|jsx/.test(script.type) ? `\n//# sourceURL=${setup.scriptPrefix}${site}` : '');
  inert.replaceWith(script);
  if (!isCode || !script.isConnected || (!script.src && script.type !== 'module')) return;

  // An inline module has no load event. Scripts that are not async run in order, so a further one tells when it is through.
  const marker = Object.assign(document.createElement('script'), { type: 'module', async: false });
  marker.text = 'document.dispatchEvent(new Event("widgetlint-ran"))';
  await new Promise(ran => {
    document.addEventListener('widgetlint-ran', ran, { once: true });
    document.head.append(marker);
  });
  marker.remove();
}

type Preset = (...args: unknown[]) => object;

interface Libraries {
  Chart?: { defaults?: { animation?: { duration: number } } };
  Babel?: { availablePresets?: Record<string, Preset> };
}

function adjustLibraries(): void {
  const { Chart, Babel } = window as Libraries;
  // This spares Chart.js a second of redrawing at each step. With 0 it would draw at once, in another order of events.
  if (Chart?.defaults?.animation) Chart.defaults.animation.duration = 1;
  // What Babel compiles then has the lines of its source.
  const presets = Babel?.availablePresets, react = presets?.['react'];
  if (presets && typeof react === 'function') presets['react'] = (...args) => ({ ...react(...args), retainLines: true });
}

function copyAttributes(from: Element, to: Element): void {
  for (const attribute of from.attributes) to.setAttributeNode(attribute.cloneNode() as Attr);
}

/** actAsHost gives the page the host's functions, and answers for the reader. */
function actAsHost(setup: Setup): void {
  for (const path of setup.bridge ?? []) {
    const names = path.split('.');
    let owner: object = window;
    for (const name of names.slice(0, -1)) {
      if (!Reflect.has(owner, name)) Reflect.set(owner, name, {});
      owner = Reflect.get(owner, name) as object;
    }
    Reflect.set(owner, names.at(-1) ?? path, () => undefined);
  }
  window.alert = window.print = () => undefined;
  window.confirm = () => setup.dialogs;
  window.prompt = () => null;
  if (navigator.clipboard) navigator.clipboard.writeText = navigator.clipboard.write = () => Promise.resolve();
  window.name = ''; // it outlasts the tab's last widget
}
