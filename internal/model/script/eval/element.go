package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
)

// element is one of the widget's own elements, one that a script makes or, with neither, one that could not be told.
type element struct {
	id      symbolID
	written *markup.Node
	made    *script.Node
	tag     string
	foundBy []string // the ids and classes in the look-up of one that could not be told

	parent   *element // of one that is made
	classes  []string
	attrs    []setting
	style    value // its cssText
	styles   []setting
	ink      *script.Node // the expression that was assigned to style.color, where a fix can swap a value
	children []child      // after those that it has of its own
	emptied  bool         // its own are gone
	removed  bool
	restyled bool // its classes, styles or attributes are not as written
	changed  bool // in the present event
	doubtful bool // in an exact run, its children may be others
	extras   object
	canvas   *canvas
}

type setting struct {
	name  string
	value value
}

type child struct {
	element  *element
	content  value
	isMarkup bool
	at       *script.Node
}

func (e *element) value() value { return e.extras.as(node) }

func (e *element) part(name *rope) value {
	return value{traits: traits{kind: part}, text: name, object: &e.extras}
}

func (e *element) traced() bool { return e.written != nil || e.made != nil }

func (e *element) hasElements() bool {
	return e.written != nil && len(e.written.Descendants()) > 0 ||
		slices.ContainsFunc(e.children, func(c child) bool { return c.element != nil || c.isMarkup })
}

func (p *pass) newElement() *element {
	e := p.elementStore.New()
	e.id, e.extras.owner = p.fresh().id, e
	return e
}

func (p *pass) own(n *markup.Node) *element {
	e := p.elements[n]
	if e == nil {
		e = p.newElement()
		e.written, e.tag, e.classes, e.style = n, n.Name, slices.Clip(n.Classes), textOf(n.Get("style"), nil)
		p.elements[n] = e
	}
	return e
}

func (p *pass) make(tag string, at *script.Node) *element {
	e := p.newElement()
	e.made, e.tag, e.style = at, strings.ToLower(tag), textOf("", at)
	p.made = append(p.made, e)
	return e
}

func (p *pass) untraced(foundBy ...string) value {
	e := p.newElement()
	e.foundBy = foundBy
	return e.value()
}

// stranger returns the element that a symbol turns out to be.
func (p *pass) stranger(v value) value {
	if p.standIns[v.id] == nil {
		p.standIns[v.id] = p.untraced().node()
	}
	return p.standIns[v.id].value()
}

// recentlyMade returns the made elements that a look-up searches.
func (p *pass) recentlyMade() []*element {
	const most = 256
	recent := p.made[max(len(p.made)-most, 0):]
	p.steps -= len(recent) / 16
	return recent
}

func (p *pass) byID(id value) value {
	name := p.settle(id).String()
	if n := p.doc.ByID(name); n != nil {
		return p.own(n).value()
	}
	for _, e := range slices.Backward(p.recentlyMade()) {
		if id.scalar() && e.attr("id").String() == name {
			return e.value()
		}
	}
	return p.untraced(name)
}

// query finds elements inside one, or anywhere. Of those that are made, it tests only the last part of the selector.
func (p *pass) query(inside *element, selector value, all bool) value {
	source := selector.String()
	selectors, ok := p.selectors[source]
	if !ok {
		parsed, _ := css.Parse(source)
		selectors.list = css.ParseSelectors(parsed.Values, nil)
		selectors.matches = p.page.Select(selectors.list)
		p.selectors[source] = selectors
	}
	var found []value
	p.steps -= len(selectors.matches) / 16
	for _, n := range selectors.matches {
		within := inside == nil || inside.written != nil && inside.written.Index < n.Index && n.Index <= inside.written.Last
		if within && len(found) <= mostItems {
			found = append(found, p.own(n).value())
		}
	}
	var names []string
	for _, s := range selectors.list {
		subject := s.Compounds[len(s.Compounds)-1]
		for _, t := range subject.Tests {
			names = append(names, t.Name)
		}
		if len(subject.Tests) == 0 {
			names = append(names, subject.Type)
		}
		for _, e := range p.recentlyMade() {
			if (len(s.Compounds) == 1 || len(subject.Tests) > 0) && e.fits(subject) && e.isIn(inside) {
				found = append(found, e.value())
			}
		}
	}
	if found == nil {
		found = append(found, p.untraced(names...))
	}
	if all {
		return p.listOf(found, !found[0].node().traced())
	}
	return found[0]
}

func (e *element) fits(c css.Compound) bool {
	return (c.Type == "" || c.Type == e.tag) && !slices.ContainsFunc(c.Tests, func(t css.Test) bool {
		return !(t.Kind == css.Class && slices.Contains(e.classes, t.Name) || t.Kind == css.ID && e.attr("id").String() == t.Name)
	})
}

// isIn reports whether a made element is inside another or, given nil, on the page.
func (e *element) isIn(around *element) bool {
	for e = e.parent; e != nil; e = e.parent {
		if e == around {
			return true
		} else if e.written != nil {
			return around == nil || around.written != nil && around.written.Outer().Contains(e.written.Tag)
		}
	}
	return false
}

func (e *element) attr(name string) value {
	if i := slices.IndexFunc(e.attrs, func(s setting) bool { return s.name == name }); i >= 0 {
		return e.attrs[i].value
	}
	if e.written != nil && e.written.Attr(name) != nil {
		return textOf(e.written.Get(name), nil)
	}
	return value{}
}

func (p *pass) elementMember(of value, name string, at *script.Node) value {
	e := of.node()
	switch {
	case of.name() == "dataset" && e.traced():
		return e.attr("data-" + script.CSSName(name))
	case of.kind == part:
		if name == "canvas" {
			return e.value()
		}
	case name == "style" || name == "classList" || name == "dataset":
		return e.part(partNames[name])
	case !e.traced():
	case name == "id" && e.attr(name).kind != null:
		return e.attr(name)
	case name == "className":
		return textOf(strings.Join(e.classes, " "), at)
	case p.exact && (name == "value" || name == "checked") && e.extras.find(name) == nil:
		return p.initial(e, name)
	case e.extras.find(name) != nil:
		return p.read(e.extras.find(name), true)
	case e.parent != nil && (name == "parentElement" || name == "parentNode"):
		return e.parent.value()
	case e.written != nil:
		if relative, ok := p.relative(e, name); ok {
			return relative
		}
	}
	return p.derive(name, of, numeric(float64(p.epoch)))
}

func (p *pass) relative(e *element, name string) (value, bool) {
	var n *markup.Node
	switch name {
	case "parentElement", "parentNode":
		n = e.written.Parent
	case "nextElementSibling":
		n = e.written.Next
	case "previousElementSibling":
		n = e.written.Prev
	case "children":
		all := p.listOf(nil, e.emptied || len(e.children) > 0)
		for n := range e.written.Elements() {
			if all.object.open {
				break
			}
			all.object.push(p.own(n).value())
		}
		return all, true
	}
	if n == nil || n == p.doc.Root {
		return value{}, false
	}
	return p.own(n).value(), true
}

func (p *pass) setOnElement(of value, name string, v value, at *script.Node) {
	e := of.node()
	switch {
	case of.name() == "context":
		e.canvas.set(name, v)
	case of.name() == "style" && name == "cssText", of.kind == node && name == "style":
		p.setAttr(e, "style", v, at)
	case of.name() == "style":
		if p.setStyle(e, script.CSSName(name), v); name == "color" && at.Parent.Op == js.EqToken {
			e.ink = at.Assigned()
		}
	case of.name() == "dataset":
		p.setAttr(e, "data-"+script.CSSName(name), v, at)
	case name == "className":
		p.setAttr(e, "class", v, at)
	case name == "id":
		p.setAttr(e, name, v, at)
	case name == "hidden" || name == "disabled" || name == "open":
		p.toggleAttr(e, name, p.truthy(v, at), at)
	case name == "innerHTML" || name == "textContent" || name == "innerText":
		p.setContent(e, child{content: v, isMarkup: name == "innerHTML", at: at})
	case strings.HasPrefix(name, "on"):
		p.later(v, of)
	case p.exact && slices.Contains(sizingProperties, name):
		p.setAttr(e, name, v, at)
	case p.exact && name == "value":
		e.extras.put(name, p.fresh(), p.epoch) // the control may round or refuse it
	case v.kind > symbol || p.exact:
		e.extras.put(name, v, p.epoch)
	}
}

func (p *pass) set(settings []setting, name string, v value) []setting {
	settings = slices.DeleteFunc(settings, func(s setting) bool { return s.name == name })
	if len(settings) < mostItems {
		settings = p.settings.Append(settings, setting{name, v})
	}
	return settings
}

func (p *pass) toggleAttr(e *element, name string, on bool, at *script.Node) {
	if on {
		p.setAttr(e, name, textOf("", at), at)
	} else {
		p.setAttr(e, name, value{}, at)
	}
}

// setAttr removes an attribute if it is given null.
func (p *pass) setAttr(e *element, name string, v value, at *script.Node) {
	if p.guessing() {
		v = p.fresh()
	}
	switch name = strings.ToLower(name); name {
	case "class":
		e.classes = strings.Fields(v.String())
	case "style":
		if e.style, e.styles = v, nil; v.kind == null {
			e.style = textOf("", at)
		}
	default:
		e.attrs = p.set(e.attrs, name, v)
	}
	p.restyle(e, name == "style" || name == "fill" || name == "class" && (e.traced() || p.epoch == 0))
}

func (p *pass) setStyle(e *element, property string, v value) {
	family, _, _ := strings.Cut(property, "-")
	paints := family == "color" || family == "background" || family == "fill" || family == "" || script.HasHole(property)
	if !paints && !p.exact && !slices.Contains([]string{"opacity", "display", "visibility", "position", "stroke"}, family) {
		return
	}
	if property == "color" {
		e.ink = nil
	}
	if e.styles = p.set(e.styles, property, v); v.kind == null || v.kind == text && v.text.size == 0 {
		covered := func(name string) bool { return name == property || strings.HasPrefix(name, property+"-") }
		e.styles = slices.DeleteFunc(e.styles, func(s setting) bool { return covered(s.name) })
		kept := slices.DeleteFunc(strings.Split(e.style.String(), ";"), func(declaration string) bool {
			name, _, _ := strings.Cut(declaration, ":")
			return covered(strings.TrimSpace(name))
		})
		e.style = textOf(strings.Join(kept, ";"), nil)
	}
	p.restyle(e, paints)
}

func (p *pass) restyle(e *element, repaints bool) {
	if e.restyled = true; repaints && e.written != nil {
		p.Repainted[e.written] = true
	} else if repaints {
		p.Untraced = appendNew(p.Untraced, e.foundBy...)
	}
	p.touch(e)
}

func appendNew(list []string, words ...string) []string {
	for _, word := range words {
		if len(list) < mostItems && !slices.Contains(list, word) {
			list = append(list, word)
		}
	}
	return list
}

// touch notes that e has changed or, if it is made, the element that it is in.
func (p *pass) touch(e *element) {
	for e != nil && e.made != nil {
		e = e.parent
	}
	if e != nil && !e.changed {
		e.changed, p.changed = true, append(p.changed, e)
	}
}

func (p *pass) setContent(e *element, c child) {
	for _, old := range e.children {
		if old.element != nil {
			old.element.parent = nil
		}
	}
	// New words in the place of old ones show nothing new.
	isText := !c.isMarkup || c.content.kind != text
	same := isText && e.written != nil && !e.emptied && e.written.OwnsWords() && !e.restyled
	e.children, e.emptied, e.doubtful = nil, true, p.guessing()
	if same && markup.HasWords(c.content.String()) {
		if e.children = p.children.Append(e.children, c); p.exact {
			p.touch(e)
		}
		return
	}
	if p.insert(e, c); e.written != nil {
		p.Repainted[e.written] = true
	}
}

func (p *pass) insert(e *element, c child) {
	const mostChildren = 4 * mostItems
	if c.content.kind == node {
		c.element = c.content.node()
	}
	if e == nil || len(e.children) >= mostChildren {
		return
	}
	e.doubtful = e.doubtful || p.guessing()
	if inner := c.element; inner != nil {
		if inner.made == nil || inner == e || e.isIn(inner) || e.depth() > markup.MaxDepth/4 {
			return
		}
		p.detach(inner)
		inner.parent = e
	}
	e.children = p.children.Append(e.children, c)
	p.touch(e)
}

func (e *element) depth() (depth int) {
	for ; e != nil; e = e.parent {
		depth++
	}
	return depth
}

func (p *pass) detach(e *element) {
	if e.parent != nil {
		e.parent.children = slices.DeleteFunc(e.parent.children, func(c child) bool { return c.element == e })
	}
	e.parent, e.removed = nil, e.written != nil
}

func (p *pass) callOnElement(this value, c *invocation) (value, bool) {
	e, first := this.node(), p.settle(c.arg(0))
	switch this.name() {
	case "context":
		return p.draw(e, c)
	case "classList":
		return p.callOnClasses(e, c)
	case "style":
		if c.method == "setProperty" || c.method == "removeProperty" {
			p.setStyle(e, first.String(), c.arg(1))
		}
		return value{}, false
	}
	if p.exact && len(e.children) > 0 && reorders(c) {
		e.doubtful = true
	}
	switch c.method {
	case "setAttribute", "removeAttribute":
		p.setAttr(e, first.String(), c.arg(1), c.at)
	case "setAttributeNS":
		p.setAttr(e, c.arg(1).String(), c.arg(2), c.at)
	case "getAttribute":
		return cmp.Or(e.attr(first.String()), nullValue), e.traced() && first.scalar() && first.String() != "class" && first.String() != "style"
	case "appendChild", "insertBefore":
		p.insert(e, child{content: first, at: c.at})
		return first, true
	case "append", "prepend", "replaceChildren":
		if c.method == "replaceChildren" {
			p.setContent(e, child{content: textOf("", c.at), at: c.at})
		}
		for _, arg := range c.args {
			p.insert(e, child{content: arg, at: c.at})
		}
	case "insertAdjacentHTML":
		if where := strings.ToLower(first.String()); where == "beforeend" || where == "afterbegin" {
			p.insert(e, child{content: c.arg(1), isMarkup: true, at: c.at})
		}
	case "remove":
		p.detach(e)
	case "addEventListener":
		p.later(c.arg(1), this)
	case "querySelector", "querySelectorAll":
		return p.query(e, first, c.method == "querySelectorAll"), true
	case "getContext":
		return p.context(e), first.String() == "2d"
	default:
		return value{}, false
	}
	return value{}, true
}

func (p *pass) callOnClasses(e *element, c *invocation) (value, bool) {
	has := slices.Contains(e.classes, c.arg(0).String())
	switch c.method {
	case "contains":
		return truth(has), e.traced() && p.epoch == 0
	case "toggle":
		p.setClass(e, c.arg(0).String(), len(c.args) == 1 && !has || len(c.args) > 1 && p.truthy(c.arg(1), c.at))
	case "add", "remove":
		for _, arg := range c.args {
			p.setClass(e, arg.String(), c.method == "add")
		}
	case "replace":
		p.setClass(e, c.arg(0).String(), false)
		p.setClass(e, c.arg(1).String(), has)
	}
	return value{}, false
}

func (p *pass) setClass(e *element, class string, on bool) {
	if p.guessing() {
		class, on = script.Hole, true
	}
	if slices.Contains(e.classes, class) == on || len(e.classes) > mostItems {
		return
	}
	if e.classes = slices.DeleteFunc(slices.Clone(e.classes), func(c string) bool { return c == class }); on {
		e.classes = append(e.classes, class)
	}
	p.restyle(e, !e.traced() && p.epoch == 0)
}
