package css

import "strings"

// Declaration is "property: value".
type Declaration struct {
	Property   string // in lower case and without a vendor prefix; a custom property as written
	Values     []Value
	Start, End int   // without the semicolon
	Nth        int32 // its index in its block
	Important  bool
	Prefixed   bool
	HasVar     bool
	// Plain says that the value has no url() and no function but var() and rgb(), so most rules can skip it.
	Plain      bool
	Group      Group
	takesColor bool
}

// Custom reports whether d defines a variable.
func (d *Declaration) Custom() bool { return strings.HasPrefix(d.Property, "--") }

// Rule is a style rule or an at-rule.
type Rule struct {
	At       string // "media" for @media; "" for a style rule
	Prelude  []Value
	HasBlock bool
	Block
}

// Block is the inside of a rule's braces, of a style attribute or of a whole stylesheet.
type Block struct {
	Declarations []Declaration
	Rules        []Rule
}

// Sheet reads the rules of a stylesheet.
func (r *Reader) Sheet(values []Value) []Rule { return r.block(values, true).Rules }

// Block reads declarations and nested rules.
func (r *Reader) Block(values []Value) Block { return r.block(values, false) }

// FromValue returns the one declaration of a property that is named elsewhere: by an attribute, or by a script.
func (r *Reader) FromValue(property string, values []Value) []Declaration {
	list := r.declarations.Make(1)
	list[0].set(property, values)
	return list
}

func (r *Reader) block(values []Value, topLevel bool) (block Block) {
	if !topLevel {
		colons := 0
		for i := range values {
			if values[i].IsDelim(":") {
				colons++
			}
		}
		block.Declarations = r.declarations.Reserve(colons)
	}
	for len(values) > 0 {
		first := &values[0]
		named := !topLevel && len(values) > 1 && first.Kind == Ident && values[1].IsDelim(":")
		custom := named && strings.HasPrefix(first.Text, "--")
		semicolonEnds := !topLevel || first.Kind == AtKeyword
		ends := func(v *Value) bool { return semicolonEnds && v.IsDelim(";") || !custom && v.Kind == Braces }
		end := 0
		for end < len(values) && !ends(&values[end]) {
			end++
		}
		switch hasBlock := end < len(values) && values[end].Kind == Braces; {
		case hasBlock || first.Kind == AtKeyword:
			rule := Rule{Prelude: values[:end], HasBlock: hasBlock}
			if first.Kind == AtKeyword {
				rule.At, rule.Prelude = first.Text, values[1:end]
			}
			if hasBlock {
				rule.Block = r.block(values[end].Args, false)
			}
			block.Rules = r.rules.Append(block.Rules, rule)
		case named:
			nth := len(block.Declarations)
			block.Declarations = r.declarations.Extend(block.Declarations)
			d := &block.Declarations[nth]
			d.set(first.Text, values[2:end])
			d.Start, d.End, d.Nth = first.Start, values[end-1].End, int32(nth)
		}
		values = values[min(end+1, len(values)):]
	}
	return block
}

// set fills in a blank declaration, whose Start and End then cover only the value.
func (d *Declaration) set(property string, values []Value) {
	if d.Property, d.Values = property, values; !d.Custom() {
		d.Property = Unprefixed(property)
		d.Prefixed = len(d.Property) != len(property)
	}
	d.Group, d.takesColor = classify(d.Property)
	if n := len(values); n > 0 {
		d.Start, d.End = values[0].Start, values[n-1].End
		if n > 1 && values[n-2].IsDelim("!") && values[n-1].IsIdent("important") {
			d.Important, d.Values = true, values[:n-2]
		}
	}
	d.Plain = true
	Walk(d.Values, func(v *Value) bool {
		d.HasVar = d.HasVar || v.IsFunction("var")
		otherFunction := v.Kind == Function && v.Text != "var" && v.Text != "rgb" && v.Text != "rgba"
		d.Plain = d.Plain && v.Kind != URL && !otherFunction
		return len(v.Args) > 0
	})
}

// HasVar reports whether values use var() at any depth.
func HasVar(values []Value) bool {
	return Find(values, func(v *Value) bool { return v.IsFunction("var") }) != nil
}
