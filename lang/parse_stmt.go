package lang

func (p *parser) statement() Stmt {
	first := p.tok()
	p.shape = ""
	p.refuseBarePath()
	var s Stmt
	switch {
	case first.sym == "if":
		s = p.ifStmt()
	case p.startsKeyword():
		s = p.keywordOrOrder()
	default:
		s = p.plain()
	}
	if !p.accept("rolling") {
		return s
	}
	faces := []*Face{p.face()}
	for p.accept(",") && !p.atEnd(false) {
		faces = append(faces, p.face())
	}
	return &Rolling{statement{p.since(first)}, s, faces}
}

func (p *parser) face() *Face {
	first, f := p.tok(), new(Face)
	if first.kind == word {
		f.Label = p.name()
	}
	f.Value = p.wholeNumber("a die's face", "write it like `rolling 3, 4` or `rolling attack 17`")
	p.refuseMissingComma()
	f.node = p.since(first)
	return f
}

func (p *parser) block() *Block {
	first := p.tok()
	if !p.is("{") {
		p.fail(p.unexpected(anOpenBrace, ""))
	}
	stmts := braced(p, false, p.statement)
	return &Block{statement{p.since(first)}, stmts}
}

// ifStmt reads a run of else-ifs in a loop, so that it does not count as nesting.
func (p *parser) ifStmt() Stmt {
	p.shape = keywords["if"].shape
	c := p.beginChain()
	var ifs []*If
	var firsts []*token
	var last Stmt
	for {
		first := p.next()
		cond := p.expr()
		if p.is("then") && ifs == nil {
			x := p.choice(first, cond)
			p.endChain(c)
			return &ExprStmt{statement{p.since(first)}, x}
		}
		ifs, firsts = append(ifs, &If{Cond: cond, Then: p.block()}), append(firsts, first)
		if len(ifs) > maxChain {
			p.fail(chainTooLong(p.at(first)))
		}
		if p.refuseElif(); !p.accept("else") {
			break
		}
		if !p.is("if") {
			last = p.block()
			break
		}
	}
	for i := len(ifs) - 1; i >= 0; i-- {
		ifs[i].node, ifs[i].Else = p.since(firsts[i]), last
		last = ifs[i]
		p.link(&c, firsts[i])
	}
	p.endChain(c)
	return last
}

// plain reads a statement that has no keyword: an assignment, a phrase or a value.
func (p *parser) plain() Stmt {
	first := p.tok()
	if !p.startsValue() {
		p.fail(p.notAStatement())
	}
	x := p.expr()
	_, call := x.(*Call)
	switch t := p.tok(); {
	case t.sym == "=", t.sym == "+=", t.sym == "-=", t.sym == "*=":
		if !assignable(x) {
			p.fail(Errorf(x, "`%s` cannot be given a value", brief(x.Span().Text())).
				Hintf("only a name, a field or a place in a list can; to compare, write `==`"))
		}
		p.next()
		value := p.expr()
		return &Assign{statement{p.since(first)}, x, t.sym, value}
	case t.kind == word && (call || assignable(x)):
		return p.phrase(first, x, true)
	}
	if name, ok := x.(*Name); ok {
		p.refuseNameless(name)
	}
	return &ExprStmt{statement{p.since(first)}, x}
}

func assignable(x Expr) bool {
	switch x.(type) {
	case *Name, *Dot, *Index:
		return true
	}
	return false
}

// phrase reads all that follows the subject.
func (p *parser) phrase(first *token, subject Expr, braces bool) *Phrase {
	ph := &Phrase{Subject: subject, Word: p.name()}
	p.refuseHyphen(ph.Word)
	p.apart = true
	for p.startsValue() {
		ph.Args = append(ph.Args, p.expr())
		p.accept(",")
	}
	if p.is(":") && p.peek(1).startsValue() && braces {
		p.fail(Errorf(p.at(p.tok()), "fields go between braces, not after a `:`").Hintf("write `{ %s }`", p.ahead(1)))
	}
	if p.apart = false; braces && p.is("{") {
		ph.Braces = p.braces()
	}
	ph.node = p.since(first)
	return ph
}

// keywordOrOrder falls back on reading the keyword as a combatant's name.
func (p *parser) keywordOrOrder() (s Stmt) {
	m := p.try(func() {
		s = p.keywordStmt()
		if !p.is("rolling") {
			p.endItem(false)
		}
	})
	if m == nil {
		return s
	}
	keyword := p.tok()
	order := p.order()
	if keyword.named = false; order == nil {
		panic(m)
	}
	order.Misread = m.err
	return order
}

// order reads a whole statement as a phrase with no braces, or reads nothing.
func (p *parser) order() (order *Phrase) {
	if p.peek(1).kind != word {
		return nil
	}
	if p.try(func() {
		first := p.tok()
		if order = p.phrase(first, p.name(), false); !p.is("rolling") {
			p.endItem(false)
		}
	}) != nil {
		return nil
	}
	return order
}
