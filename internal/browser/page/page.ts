// What Go calls in the page. The files of this folder are joined into one function, so a widget sees none of their names.

/** See setup in stage.go. */
interface Setup {
  markup: string;
  siteAttribute: string;
  scriptPrefix: string;
  ownPage: boolean;
  runsScripts: boolean;
  dialogs: boolean;
  measures: boolean;
  bridge: string[] | null;
  stripped: string[] | null;
}

/** See sighting in session.go. */
interface Sighting {
  markup: string;
  texts: ShownText[];
  badDiagrams: BadDiagram[];
  moving: boolean;
  wantsWebGL: boolean;
}

/** main runs in every frame, before anything else does. */
function main(): object {
  // WebRTC is the one way out that neither the content policy nor request interception covers.
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
  const clock = new Clock();
  const sites = new Sites();
  const canvases = new Canvases(sites);
  const mermaid = new MermaidErrors(sites);
  const controls = new Controls(sites);
  const camera = new Camera(sites, canvases);
  let survey: Survey | undefined;
  seedRandomness();
  return {
    load(setup: Setup) {
      if (setup.measures) survey = new Survey(sites, canvases, clock, controls);
      return loadWidget(setup, sites, camera);
    },
    async settle(milliseconds: number) {
      await clock.advance(milliseconds);
      const cooling = 30_000; // D3's simulation takes 300 frames
      if (clock.moving && hasForceLayout()) await clock.advance(cooling);
    },
    look(): Sighting {
      const markup = camera.markup();
      survey?.look(markup);
      return {
        markup, texts: camera.newTexts(), moving: clock.moving, wantsWebGL: canvases.wantsWebGL,
        badDiagrams: mermaid.take(),
      };
    },
    flaws: () => survey?.conclude(),
    height: () => Math.ceil(document.documentElement.getBoundingClientRect().height),
    choose: () => controls.choose(),
    work: () => controls.work(),
  };
}

/** afterCall makes a method tell a listener of each call that returns. */
function afterCall<T extends object, A extends unknown[], R>(
  prototype: T, name: keyof T & string, listener: (self: T, args: A, result: R) => void,
): void {
  const original = prototype[name] as (this: T, ...args: A) => R;
  Reflect.set(prototype, name, function (this: T, ...args: A): R {
    const result = original.apply(this, args);
    listener(this, args, result);
    return result;
  });
}

/** afterSet makes a property tell a listener of each assignment. */
function afterSet<T extends object>(prototype: T, name: keyof T & string, listener: (self: T, value: unknown) => void): void {
  const original = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, {
    ...original,
    set(this: T, value: unknown) {
      original?.set?.call(this, value);
      listener(this, value);
    },
  });
}

function hasForceLayout(): boolean {
  return [...document.querySelectorAll('svg :is(g, circle, rect)')].some(node => Reflect.get(node, '__data__')?.vx !== undefined);
}

function isShown(element: Element): boolean {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}
