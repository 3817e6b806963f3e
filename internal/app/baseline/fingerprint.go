package baseline

import (
	"slices"
	"strings"

	"widgetlint/rules"
)

// entry is what a baseline knows of a finding. Baselines hold these hashes, so how they are made is part of the format.
type entry struct {
	identity
	context context
}

// identity is what two findings must share to be the same one.
type identity struct {
	rule    string
	broken  bool   // its impact
	browser bool   // it took a run in a browser to find it
	subject uint32 // a hash of the code that it marks
}

// context tells apart findings with one identity. Any of its hashes may change while the finding stays the same.
type context [contextSize]uint16

// The parts of a context.
const (
	statement = iota // the declaration, statement or tag around the subject
	label            // what its block is known by: an element's content, a CSS rule's selector; 0 if there is nothing
	rest             // the block on the subject's other side
	wording          // the message without its numbers, and the widget's title
	before           // the code before the subject
	after            // and after it
	contextSize
)

// How many bytes that count go into a hash.
const subjectReach, blockReach, neighbourReach = 1024, 1024, 64

// site is where a finding stands in its widget's code.
type site struct {
	code string
	rules.Range
}

func siteOf(r *rules.Result, f *rules.Finding) site {
	if f.Checked < len(r.Checked) {
		if code := r.Checked[f.Checked].Code; code != "" && f.InCode.End <= len(code) {
			return site{code, f.InCode}
		}
	}
	return site{f.Excerpt.Text, f.Excerpt.At}
}

// subjectKind says what the marked code tells of a fault.
type subjectKind uint8

const (
	value    subjectKind = iota // it is the fault, as #333 is
	whole                       // a tag or comment, of which an edit may change any part without ending the finding
	placed                      // a tag whose coordinates or id tell it from any other
	position                    // it only shows where the fault came to light, as the token at which a parser gave up does
	floating                    // it tells nothing
)

func kindOf(f *rules.Finding, s site) subjectKind {
	switch subject := s.code[s.Start:s.End]; {
	case f.Rule == floatingRule:
		return floating
	case f.Rule == "script-syntax" || strings.Trim(subject, " \t\r\n\"'`()[]{}<>,;:") == "":
		return position
	case strings.HasPrefix(subject, "<") && slices.ContainsFunc(strings.Fields(subject), isPlacing):
		return placed
	case strings.HasPrefix(subject, "<") || strings.HasPrefix(subject, "//") || strings.HasPrefix(subject, "/*"):
		return whole
	}
	return value
}

func isPlacing(attribute string) bool {
	name, _, _ := strings.Cut(attribute, "=")
	return slices.Contains([]string{"id", "x", "x1", "cx", "d", "points"}, strings.ToLower(name))
}

// floatingRule is about a whole widget. It marks whichever colour comes to be one too many, which any edit may change.
const floatingRule = "max-color-ramps"

func identityOf(f *rules.Finding, s site) identity {
	subject := emptyHash
	if f.Rule != floatingRule {
		subject = subject.forward(s.code[s.Start:s.End], subjectReach, 0)
	}
	return identity{f.Rule, f.Impact == rules.Broken, f.State != nil, uint32(subject)}
}

// nearby are the parts of a context that are quick to compute.
const nearby parts = 1<<wording | 1<<before | 1<<after

// nearbyEntryOf is like entryOf, with only the nearby parts.
func nearbyEntryOf(f *rules.Finding, s site) entry {
	e := entry{identity: identityOf(f, s)}
	e.context[wording] = emptyHash.words(f.Message).words(f.Widget).short()
	e.context[before] = emptyHash.backward(s.code[:s.Start], neighbourReach, 0).short()
	e.context[after] = emptyHash.forward(s.code[s.End:], neighbourReach, 0).short()
	return e
}

func entryOf(f *rules.Finding, s site) entry {
	left, right := s.code[:s.Start], s.code[s.End:]
	e := nearbyEntryOf(f, s)
	e.context[statement] = emptyHash.backward(left, blockReach, endsStatement).forward(right, blockReach, endsStatement).short()
	e.context[rest] = emptyHash.backward(left, blockReach, startsBlock).short()
	if !strings.HasSuffix(s.code[s.Start:s.End], "/>") { // what follows such a tag is not its own
		e.context[label] = emptyHash.forward(right, blockReach, endsBlock).short()
	}
	if !strings.HasPrefix(s.code[s.Start:], "<") && inBraces(right) { // there the label comes first
		e.context[label], e.context[rest] = e.context[rest], e.context[label]
	}
	return e
}

// inBraces reports whether the code after a subject closes a block of CSS or script before any tag starts.
func inBraces(right string) bool {
	right, _, _ = strings.Cut(right[:min(len(right), longestScan)], "<")
	return strings.Contains(right, "}")
}

// byteClass is a set of the roles that a byte has in hashing.
type byteClass uint8

const (
	skipped byteClass = 1 << iota // formatters add, drop or swap it
	endsStatement
	startsBlock
	endsBlock
)

var classOf = [256]byteClass{
	' ': skipped, '\t': skipped, '\n': skipped, '\r': skipped, '\f': skipped, '"': skipped, '\'': skipped, '/': skipped,
	';': skipped | endsStatement, '{': endsStatement, '}': endsStatement | startsBlock | endsBlock,
	'<': endsStatement | startsBlock | endsBlock, '>': endsStatement | startsBlock,
}

// hash is 32-bit FNV-1a. Unlike hash/fnv, it takes a byte at a time with no call.
type hash uint32

const emptyHash hash = 2166136261

// longestScan keeps a long run of white space from being read again for each finding beside it.
const longestScan = 16 << 10

func (h hash) add(b byte) hash {
	if 'A' <= b && b <= 'Z' {
		b += 'a' - 'A'
	}
	return (h ^ hash(b)) * 16777619
}

// forward adds up to reach bytes from the start of text, up to one of the class stop. Only an end tag ends a block.
func (h hash) forward(text string, reach int, stop byteClass) hash {
	for i := 0; i < min(len(text), longestScan) && reach > 0; i++ {
		class := classOf[text[i]]
		if class&stop != 0 && (stop != endsBlock || text[i] != '<' || strings.HasPrefix(text[i:], "</")) {
			break
		}
		if class&skipped == 0 {
			h, reach = h.add(text[i]), reach-1
		}
	}
	return h
}

// backward is like forward, from the end of text.
func (h hash) backward(text string, reach int, stop byteClass) hash {
	for i := len(text) - 1; i >= max(len(text)-longestScan, 0) && reach > 0 && classOf[text[i]]&stop == 0; i-- {
		if classOf[text[i]]&skipped == 0 {
			h, reach = h.add(text[i]), reach-1
		}
	}
	return h
}

// words adds text without its digits, since measurements change with any edit.
func (h hash) words(text string) hash {
	for i := range len(text) {
		if b := text[i]; (b < '0' || b > '9') && classOf[b]&skipped == 0 {
			h = h.add(b)
		}
	}
	return h
}

// short folds the hash to 16 bits. That of no text is 0.
func (h hash) short() uint16 {
	if h == emptyHash {
		return 0
	}
	return uint16(h>>16) ^ uint16(h)
}
