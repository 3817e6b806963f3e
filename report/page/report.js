// The page as a whole: its records, filters, keys and the chosen finding.

// Frames exist only this near the window, so a long report costs no more than a short one.
const FRAME_REACH = '100% 0px';

function records(kind) {
  return Array.from(document.querySelectorAll(`script[data-record="${kind}"]`), block => JSON.parse(block.textContent));
}

class Report {
  hosts = records('host');
  reasons = new Map(records('rule').map(rule => [rule.id, rule.reason]));
  listing = new Listing(this);
  chosen;

  showSummary([summary]) {
    if (!summary) {
      byId('summary').append('. The run was cut short, so this report is incomplete.');
      return;
    }
    byId('summary').append(` in ${count(summary.files, 'file')}`);
    if (summary.failures > 0) byId('summary').append(', ', html('b', {}, `${summary.failures} not linted`));
    if (summary.skipped > 0) byId('summary').append(`, ${summary.skipped} with skipped checks`);
    if (summary.baselined) byId('summary').append(`, without ${count(summary.baselined, 'finding')} in the baseline`);
    if (summary.quiet) byId('summary').append(', errors only');
    byId('version').textContent = `widgetlint ${summary.version}`;
  }

  choose(entry) {
    this.chosen?.close();
    this.chosen = entry;
    entry?.open();
    this.listing.address.save();
  }

  // move chooses the next or previous finding: after the chosen one, or else the first on the screen.
  move(by) {
    const entry = this.listing.neighbor(by);
    if (!entry) return;
    if (entry.card !== this.chosen?.card) entry.card.section.scrollTo();
    this.choose(entry);
    entry.button.focus({ preventScroll: true });
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !claimKey(event)) return;
    switch (event.key) {
      case 'j': return this.move(1);
      case 'k': return this.move(-1);
      case 'n': return this.chosen?.step(1);
      case 'p': return this.chosen?.step(-1);
      case 'v': return this.listing.inFocus()?.showNext();
      case '/': return byId('search').select();
      case 'Escape': return this.listing.close();
    }
  }
}

function main() {
  const report = new Report();
  report.showSummary(records('summary'));
  byId('toggles').addEventListener('change', () => {
    document.body.classList.toggle('unmarked', !byId('show-marks').checked);
    document.body.classList.toggle('full-size', byId('full-size').checked);
    report.chosen?.step(0);
  });
  document.addEventListener('keydown', event => report.onKey(event));
  const bar = byId('bar');
  new ResizeObserver(() => document.documentElement.style.setProperty('--bar-height', `${bar.offsetHeight}px`)).observe(bar);
  report.listing.start();
}
