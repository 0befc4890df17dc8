package lang

// within reads a pair of brackets, and leaves what is between them to read.
func (p *parser) within(read func()) {
	if p.tok().unpaired {
		p.fail(p.unclosed())
	}
	outer := p.enter()
	opener := p.next()
	closer := closers[opener.sym]
	p.apart = false
	if read(); !p.is(closer) || p.tok().unpaired {
		err := p.unexpected("`"+closer+"`", "put a sign such as `+` between two values, or close the bracket here")
		if between := p.file.Text[opener.end:p.tok().start]; lineLen(between) < len(between) {
			err.Note(p.at(opener), "the bracket opens here")
		}
		p.fail(err)
	}
	p.next()
	p.context = outer
}

// list reads items between round or square brackets.
func (p *parser) list(item func()) {
	closer := closers[p.tok().sym]
	p.within(func() {
		for !p.is(closer) {
			if item(); !p.accept(",") {
				p.refuseMissingComma()
				return
			}
		}
	})
}

// braced reads the items between braces. Commas may part them if they are not statements.
func braced[T Node](p *parser, commas bool, read func() T) (items []T) {
	p.within(func() {
		p.items(commas, func() {
			outer := p.context
			item := read()
			p.endItem(commas)
			items, p.context = append(items, item), outer
		})
	})
	return items
}

// values reads one or more values with commas between, and perhaps one after.
func (p *parser) values() []Expr {
	values := []Expr{p.expr()}
	for p.accept(",") && p.startsValue() {
		values = append(values, p.expr())
	}
	return values
}

func (p *parser) names() []*Name {
	names := []*Name{p.name()}
	for p.accept(",") && !p.atEnd(false) {
		names = append(names, p.name())
	}
	return names
}

func (p *parser) braces() *Braces {
	first := p.tok()
	fields := braced(p, true, p.field)
	return &Braces{p.since(first), fields}
}

// field reads "name: value" or a bare value.
func (p *parser) field() *Field {
	first, f := p.tok(), new(Field)
	p.shape = "{ level: 2, shield }"
	if next := p.peek(1).sym; next == ":" || next == "=" {
		f.Name = p.name()
		p.colon(f.Name)
	}
	p.apart = f.Name == nil
	f.Value = p.expr()
	if name, ok := f.Value.(*Name); ok && p.apart && p.startsValue() && (p.tok().kind != word || p.peek(1).sym == ".") {
		p.colon(name)
	}
	p.refuseThousands()
	p.refuseMissingComma()
	f.node = p.since(first)
	return f
}

func (p *parser) colon(after *Name) {
	if !p.accept(":") {
		p.fail(p.missingColon(after))
	}
}

// column reads "Heading: value", where the heading may be in quotes.
func (p *parser) column() *Field {
	first, f := p.tok(), new(Field)
	if first.kind == text || first.kind == textHead {
		heading := p.title()
		f.Name = &Name{p.since(first), heading, Fold(heading)}
	} else {
		f.Name = p.name()
	}
	p.colon(f.Name)
	f.Value = p.expr()
	p.refuseMissingComma()
	f.node = p.since(first)
	return f
}
