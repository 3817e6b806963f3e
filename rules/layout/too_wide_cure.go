package layout

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/layout"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// cure is a change that may end an overflow.
type cure struct {
	hint    string
	changes []change
	// hintOnly says that the change ends the overflow, but may spoil what the widths do not show.
	hintOnly bool
	// narrowOnly says that the change must make no difference in a desktop's column.
	narrowOnly bool
}

// change gives an element a declaration, and with it the other elements of the rule that it is written in.
type change struct {
	node            *markup.Node
	property, value string
	at              style.Declaration // the one to replace or, if it has another property, to write after; none for a new style
}

// set returns the change that gives n a value: in the place of its present one, or else beside a related property.
func set(styles *style.Styles, n *markup.Node, property, value string, beside ...string) change {
	c := change{node: n, property: property, value: value}
	if d := styles.Winner(n, styles.Theme(), property); d.Written() {
		c.at = d
	} else if d := styles.Winner(n, styles.Theme(), beside...); d.Written() && !d.Important {
		c.at = d
	}
	return c
}

func (c change) edits() edit.Edits {
	switch {
	case !c.at.Exists():
		return edit.AddStyle(c.node, c.property+":"+c.value)
	case c.at.Property == c.property:
		return edit.Values(c.at, c.value)
	case strings.Contains(c.at.Block.Source.Value[c.at.Start:c.at.End], ": "):
		return edit.Declaration(c.at, c.at.Property+": "+c.at.Text()+"; "+c.property+": "+c.value)
	}
	return edit.Declaration(c.at, c.at.Property+":"+c.at.Text()+";"+c.property+":"+c.value)
}

func (c cure) edits() edit.Edits {
	if c.hintOnly {
		return nil
	}
	edits := edit.Nothing
	for _, change := range c.changes {
		edits = edit.All(edits, change.edits())
	}
	return edits.Sorted()
}

// key is the same for cures that write the same.
func (c cure) key() string {
	var key []byte
	for _, change := range c.changes {
		at := change.node.Tag
		if change.at.Exists() {
			at = change.at.Span()
		}
		key = append(binary.AppendVarint(binary.AppendVarint(key, int64(at.Start)), int64(at.End)), change.property...)
	}
	return string(key)
}

// curesFor lists what may end an overflow, the gentlest first: at its cause, and then in the rows and grids around that.
func curesFor(p *engine.Pass, cause *layout.Box) (cures []cure) {
	styles, n := p.Styles(), cause.Node
	switch {
	case cause.Kind == layout.Lines && cause.Run.NoWrap && cause.Run.Node.Closest("pre", "code") == nil &&
		!styles.Of(cause.Run.Node).KeepsSpaces:
		cures = append(cures, cure{
			hint: "write white-space: normal", changes: []change{set(styles, cause.Run.Node, "white-space", "normal")},
			hintOnly: hasHeight(styles, n),
		})
	case cause.Kind == layout.Lines && cause.Run.NoWrap:
		cures = append(cures, cure{hint: "add overflow-x: auto", changes: []change{set(styles, n, "overflow-x", "auto")}})
	case cause.Kind == layout.Lines && isAddress(cause.Run.Text):
		cures = append(cures, cure{
			hint: "add overflow-wrap: anywhere", changes: []change{set(styles, n, "overflow-wrap", "anywhere")},
		})
	case cause.Rigid():
		cures = widthCures(p, cause)
	}
	if cause.Kind == layout.Table {
		cures = append(cures, tableCures(styles, cause)...)
	}
	const farthest = 3 // rows and grids
	var stacks []cure
	for b, tried := cause, 0; b != nil && tried < farthest; b = b.Parent {
		if b.Kind == layout.Row && len(b.Children) > 1 && !b.Wraps() {
			cures, tried = append(cures, rowCures(styles, b)...), tried+1
		} else if b.Kind == layout.Grid {
			cures, tried = append(cures, gridCures(styles, b)...), tried+1
		} else {
			continue
		}
		if p.Env.Width < style.DefaultColumn && len(b.Children) > 1 && len(b.Children) <= 3 && !isJoined(styles, b) {
			stacks = append(stacks, stackCure(styles, b))
		}
	}
	slices.Reverse(stacks) // panes before what is in them
	return append(cures, stacks...)
}

// stackCure puts panes that stand side by side on a desktop one below the other on a phone.
func stackCure(styles *style.Styles, panes *layout.Box) cure {
	c := set(styles, panes.Node, "grid-template-columns", "minmax(0,1fr)", "display")
	if panes.Kind == layout.Row {
		c = set(styles, panes.Node, "display", "block")
	}
	breakpoint := engine.Pixels(float64(styles.Width+style.DefaultColumn) / 2)
	return cure{
		hint: "stack the parts of " + nameOf(panes.Node) + " in a narrow column: give it " + c.property + ": " + c.value +
			" !important under @media (max-width: " + breakpoint + "px)",
		changes: []change{c}, hintOnly: true,
	}
}

// isAddress tells a URL, a path or a hash, which may break anywhere, from a word or a number.
func isAddress(text string) bool { return utf8.RuneCountInString(text) > 20 }

func hasHeight(styles *style.Styles, n *markup.Node) bool {
	height := styles.Value(n, "height")
	return height != nil && css.Keyword(height) != "auto"
}

func widthCures(p *engine.Pass, b *layout.Box) []cure {
	styles, n := p.Styles(), b.Node
	limit := cure{hint: "add max-width: 100%", changes: []change{set(styles, n, "max-width", "100%", "width")}}
	if n.Is("img", "svg", "video") && (n.Attr("height") != nil || hasHeight(styles, n)) {
		limit.hint, limit.hintOnly = limit.hint+" and height: auto", true
	}
	isPlaced := func(inner *markup.Node) bool { return css.Keyword(styles.Value(inner, "position")) == "absolute" }
	switch {
	case n.Name == "svg" && n.Attr("viewbox") == nil:
		return nil // it would be cropped, not scaled
	case n.Name == "canvas":
		if p.Scripts().HasName("clientX", "offsetX", "pageX") {
			limit.hint += ", and scale the pointer's position by canvas.width / canvas.clientWidth"
			limit.hintOnly = true
		}
	case slices.ContainsFunc(n.Descendants(), isPlaced):
		return nil // what is placed by coordinates would stay where it is
	}
	cures := []cure{limit}
	if css.Keyword(styles.Value(n, "box-sizing")) == "content-box" {
		cures = append(cures, cure{
			hint: "write box-sizing: border-box", changes: []change{set(styles, n, "box-sizing", "border-box")},
		})
	}
	d := styles.Winner(n, styles.Theme(), "min-width")
	if d.Written() && len(d.Values) == 1 && d.Values[0].Kind == css.Dimension {
		value := "min(" + d.Text() + ",100%)"
		cures = append(cures, cure{hint: "write min-width: " + value, changes: []change{set(styles, n, "min-width", value)}})
	}
	return cures
}

func tableCures(styles *style.Styles, table *layout.Box) []cure {
	wrap := cure{hint: "write white-space: normal on its cells"}
	for _, cell := range table.Children[:min(len(table.Children), style.Sample)] {
		c := set(styles, cell.Node, "white-space", "normal")
		listed := slices.ContainsFunc(wrap.changes, func(other change) bool { return other.at == c.at })
		if c.at.Exists() && css.Keyword(c.at.Values) == "nowrap" && !listed {
			wrap.changes = append(wrap.changes, c)
		}
	}
	if wrap.changes == nil {
		return nil
	}
	return []cure{wrap}
}

func rowCures(styles *style.Styles, row *layout.Box) (cures []cure) {
	for _, item := range row.Children {
		if item.Node.Is("input", "textarea") && item.Grows() {
			cures = append(cures, cure{
				hint:    "add min-width: 0 to its <" + item.Node.Name + ">",
				changes: []change{set(styles, item.Node, "min-width", "0", "flex")},
			})
			break
		}
	}
	if hasHeight(styles, row.Node) || isJoined(styles, row) {
		return cures // a second line would stick out below, or be cut off from its lines
	}
	return append(cures, cure{
		hint: "add flex-wrap: wrap to " + nameOf(row.Node), narrowOnly: true,
		changes: []change{set(styles, row.Node, "flex-wrap", "wrap", "display")},
	})
}

// isJoined reports whether lines join the items of a row or a grid, as in a tree or a timeline, so that their places have a meaning.
func isJoined(styles *style.Styles, row *layout.Box) bool {
	n := row.Node
	if n.Prev != nil && isStem(styles, n.Prev) || styles.PlacesLine(n) {
		return true
	}
	return slices.ContainsFunc(n.Children[:min(len(n.Children), style.Sample)], func(child *markup.Node) bool {
		return child.Kind == markup.Element && len(child.Children) == 0 && styles.PlacesLine(child)
	}) || slices.ContainsFunc(row.Children[:min(len(row.Children), style.Sample)], func(item *layout.Box) bool {
		if item.Kind == layout.Lines || item.Painted() { // a card's lines are its own decoration
			return false
		}
		inside := item.Node.Descendants()
		return styles.PlacesLine(item.Node) || len(inside) > 0 && isStem(styles, inside[0])
	})
}

// isStem reports whether n is an upright line in the flow, which leads from one level of a tree to the next.
func isStem(styles *style.Styles, n *markup.Node) bool {
	const thickest = 4 // px
	width := styles.Value(n, "width")
	thin := len(width) == 1 && width[0].Kind != css.Percentage && styles.Of(n).Length(&width[0], 0) <= thickest ||
		width == nil && styles.Winner(n, styles.Theme(), "border-left", "border-right").Exists()
	return thin && len(n.Children) == 0 && hasHeight(styles, n)
}

func gridCures(styles *style.Styles, grid *layout.Box) (cures []cure) {
	const property = "grid-template-columns"
	write := func(value string) cure {
		return cure{
			hint:    "write " + property + ": " + value + " on " + nameOf(grid.Node),
			changes: []change{set(styles, grid.Node, property, value, "display")},
		}
	}
	columns := styles.Value(grid.Node, property)
	// A value from a variable is left as it is written.
	if d := styles.Winner(grid.Node, styles.Theme(), property); d.Exists() && d.HasVar {
		return nil
	}
	if shrinkable := withoutMinimums(columns); shrinkable != css.Format(columns) {
		cures = append(cures, write(shrinkable))
	}
	// Cards may go on more rows. The cells of a calendar or of a table may not.
	const mostCards = 6
	const chartCard = 250 // px, in which a chart still reads
	count, widest, cards := grid.Columns(), 0., true
	for _, item := range grid.Children {
		least := item.Least()
		if slices.ContainsFunc(item.Node.Descendants(), func(n *markup.Node) bool { return n.Name == "canvas" }) {
			least = min(least, chartCard)
		}
		widest, cards = max(widest, least), cards && item.Kind != layout.Lines && item.Painted()
	}
	oneRow := len(grid.Children) == count
	if count < 2 || count > mostCards || !cards && !oneRow || !grid.Uniform() || hasHeight(styles, grid.Node) ||
		isJoined(styles, grid) {
		return cures
	}
	if len(grid.Children) > count { // a desktop must not get more columns than it had
		widest = max(widest, float64(style.DefaultColumn)/float64(count+1))
	}
	const step = 10 // px
	return append(cures, write("repeat(auto-fit,minmax("+engine.Pixels(math.Ceil(widest/narrowText/step)*step)+"px,1fr))"))
}

// withoutMinimums writes a grid's columns so that they can shrink: "1fr" as "minmax(0,1fr)",
// and those that repeat to fit as no wider than the grid.
func withoutMinimums(columns []css.Value) string {
	if columns == nil {
		return "minmax(0,1fr)"
	}
	autoRepeats := css.Find(columns, func(v *css.Value) bool { return v.IsIdent("auto-fit", "auto-fill") }) != nil
	var free func(values []css.Value) []css.Value
	free = func(values []css.Value) []css.Value {
		values = slices.Clone(values)
		for i, v := range values {
			if v.IsFunction("repeat") {
				values[i].Args = free(v.Args)
			} else if v.IsFunction("minmax") && len(v.Args) == 3 && v.Args[0].Kind == css.Dimension && autoRepeats {
				values[i].Kind, values[i].Args = css.Ident, nil
				values[i].Text = "minmax(min(" + css.Format(v.Args[:1]) + ",100%)," + css.Format(v.Args[2:]) + ")"
			} else if v.Kind == css.Dimension && v.Text == "fr" {
				values[i].Kind, values[i].Text = css.Ident, "minmax(0,"+css.Format(values[i:i+1])+")"
			}
		}
		return values
	}
	return css.Format(free(columns))
}

// nameOf returns how a hint refers to an element.
func nameOf(n *markup.Node) string {
	switch {
	case len(n.Classes) > 0:
		return "." + engine.Brief(n.Classes[0])
	case n.Get("id") != "":
		return "#" + engine.Brief(n.Get("id"))
	}
	return "the <" + n.Name + ">"
}
