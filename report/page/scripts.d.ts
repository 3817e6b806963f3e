// What the TypeScript files use of the plain scripts beside them. All are joined into one module.

type Child = Node | string | false | undefined;

declare function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, attributes?: Record<string, string | number>, ...children: Child[]): HTMLElementTagNameMap[Tag];
declare function svg(tag: string, attributes?: Record<string, string | number>, ...children: Child[]): SVGElement;
declare function openFrame(
  widget: { code: string; offsets: number[]; host: HostRecord; theme: HostRecord['themes'][number] },
  ready: (drawn: { root: HTMLElement }) => void): HTMLIFrameElement;
declare function fitFrame(frame: HTMLIFrameElement, root: HTMLElement): number;
declare function isStroke(element: Element): boolean;
declare function byId(id: string): HTMLElement;
declare function count(n: number, noun: string): string;
declare function records(kind: 'card'): CardRecord[];

declare const FIX_COMMANDS: Record<FixKind, string>;
declare const FRAME_REACH: string;

/** The class Report, whose name the DOM's types have taken. */
interface ReportPage {
  readonly hosts: HostRecord[];
  readonly reasons: Map<string, string>;
  readonly listing: Listing;
  readonly chosen: Entry | undefined;
  choose(entry: Entry | undefined): void;
  move(by: 1 | -1): void;
}

declare class Card {
  constructor(record: CardRecord, section: Section);
  readonly report: ReportPage;
  readonly section: Section;
  readonly widget: WidgetRecord | undefined;
  readonly host: HostRecord | undefined;
  readonly entries: Entry[];
  readonly panes: Pane[];
  readonly element: HTMLElement;
  readonly source: HTMLElement;
  filter(passes: (entry: EntryRecord) => boolean): void;
  /** Keeps a card that is not drawn yet from scrolling to its chosen finding. */
  skipReveal(): void;
}

interface Entry extends EntryRecord {
  readonly card: Card;
  readonly element: HTMLElement;
  readonly button: HTMLElement;
  readonly shown: boolean;
  readonly chosen: boolean;
  readonly occurrence: Occurrence;
  step(by: number): void;
}

interface Pane {
  readonly theme: { name: string };
  readonly view: HTMLElement;
  readonly marks: HTMLElement;
  open(): void;
  close(): void;
}
