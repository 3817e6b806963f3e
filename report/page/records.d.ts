// The JSON records that report/html*.go write. Offsets count UTF-16 units.

type Status = 'broken' | 'off-guideline' | 'unchecked' | 'clean';
type Severity = 'error' | 'warning';
/** The safe fixes, or those and the unsafe ones. */
type FixKind = 'safe' | 'unsafe';
type ByFix = Record<FixKind, number>;

interface HostRecord {
  name: string;
  width: number;
  themes: [{ name: string }, ...{ name: string }[]];
}

interface CardRecord {
  file: string;
  line?: number;
  title?: string;
  model?: string;
  /** Missing if the card holds only a file's errors. */
  status?: Status;
  widget?: WidgetRecord | undefined;
  entries?: EntryRecord[];
  failed?: boolean;
  failures?: string[];
  skipped?: { rules: string[]; reason: string }[];
  /** Counts the preview records from 1; 0 if those fixes change nothing. Missing if no fix was tried. */
  previews?: ByFix;
  /** The findings that show only once the fixes have repaired its JSON. */
  revealed?: ByFix;
}

interface WidgetRecord {
  line: number;
  host: number;
  code: string;
  encoded?: boolean;
}

interface EntryRecord {
  number: number;
  rule: string;
  severity: Severity;
  impact: 'broken' | 'guideline';
  /** Missing, with the hint, in a preview where both are as before. */
  message?: string;
  hint?: string;
  /** Why it has no fix. */
  withheld?: string;
  theme?: string;
  fixed?: ByFix;
  occurrences: [Occurrence, ...Occurrence[]];
}

interface Occurrence {
  line: number;
  column: number;
  start: number;
  end: number;
  /** Set if it is outside the widget's code. */
  excerpt?: object;
}

interface PreviewRecord {
  widget?: WidgetRecord;
  edits?: Edit[];
  passages?: Passage[];
  entries?: EntryRecord[];
  unlisted?: number;
}

interface Passage {
  line: number;
  text: string;
  edits: Edit[];
}

interface Edit {
  start: number;
  end: number;
  text: string;
}
