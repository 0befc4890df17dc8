package lang

type bareForm struct {
	Word string `parser:"@('resolve' | 'undo' | 'redo' | 'reset' | 'quit' | 'exit')"`
}

func (f bareForm) build(_ *parser, s statement) Stmt {
	if f.Word == "exit" {
		f.Word = "quit"
	}
	return &Command{s, f.Word, nil}
}

type valueForm struct {
	Value Expr `parser:"('seed' | 'odds' | 'replay' | 'export' | 'load') @@ | ('show' | 'why' | 'battle') @@?"`
}

func (f valueForm) build(_ *parser, s statement) Stmt { return &Command{s, s.keyword(), f.Value} }

type namedForm struct {
	Name slot[*Name] `parser:"('remove' | 'edit') @@ | 'rules' @@?"`
}

func (f namedForm) build(_ *parser, s statement) Stmt {
	if f.Name == nil {
		return &Command{s, s.keyword(), nil}
	}
	return &Command{s, s.keyword(), got(f.Name)}
}

// A topic is a name, or a word that cannot be one: help if, help d20.
type topic struct{ name *Name }

type helpForm struct {
	Topic slot[topic] `parser:"'help' @@?"`
}

func (p *parser) startsTopic() bool {
	return p.tok().kind == word || p.tok().kind == reserved || p.tok().kind == dice
}

func (p *parser) topic() topic {
	if p.tok().kind == word {
		return topic{p.name()}
	}
	t := p.next()
	name := &Name{node{p.at(t)}, p.at(t).Text(), t.sym}
	if t.kind == dice {
		name.Key = "dice"
	}
	return topic{name}
}

func (f helpForm) build(_ *parser, s statement) Stmt {
	if f.Topic == nil {
		return &Command{s, "help", nil}
	}
	return &Command{s, "help", got(f.Topic).name}
}

type useForm struct {
	Name slot[*Name] `parser:"'use' ( @@"`
	Path slot[*Text] `parser:"      | @@ )"`
}

func (f useForm) build(_ *parser, s statement) Stmt {
	if f.Name != nil {
		return &Command{s, "use", got(f.Name)}
	}
	return &Command{s, "use", got(f.Path)}
}

type roundForm struct {
	Times slot[*Name] `parser:"'round' @@?"`
}

func (f roundForm) build(p *parser, s statement) Stmt {
	times := got(f.Times)
	if times == nil {
		return &Command{s, "round", nil}
	}
	count := times.span
	if count.cut(len("x")); times.Key[0] != 'x' || count.Text() == "" || digitsLen(count.Text()) < len(count.Text()) {
		p.fail(Errorf(times, "`round` takes only a count, such as `x3`").Hintf("write `round` or `round x3`"))
	}
	return &Command{s, "round", p.numberAt(count)}
}

type diceForm struct {
	Ask  bool `parser:"'dice' ( 'auto' | @'ask'"`
	Side Expr `parser:"@@? )"`
}

func (f diceForm) build(_ *parser, s statement) Stmt { return &DiceMode{s, f.Ask, f.Side} }

type saveForm struct {
	First Expr `parser:"'save' @@"`
	To    Expr `parser:"('to' @@)?"`
}

func (f saveForm) build(_ *parser, s statement) Stmt {
	if f.To == nil {
		return &Save{s, nil, f.First}
	}
	return &Save{s, f.First, f.To}
}

type resumeForm struct {
	Items slot[[]Node] `parser:"'resume' @@"`
}

// resumeItems reads the inside of a save or of a section. Only the rules hold
// definitions, so anywhere else a kind may have a keyword's name.
func (p *parser) resumeItems(inRules bool) []Node {
	return braced(p, true, func() Node {
		first, next := p.tok(), p.peek(1)
		switch {
		case next.sym == ":":
			return p.field()
		case first.kind == word && next.sym == "{":
			name := p.name()
			items := p.resumeItems(inRules || name.Key == "rules")
			return newResume(statement{p.since(first)}, name, items)
		case !inRules && first.kind == word && next.kind == word && (p.peek(2).sym == "{" || p.peek(2).kind == text):
			return p.phrase(first, p.name(), true)
		}
		return p.statement()
	})
}

func (f resumeForm) build(_ *parser, s statement) Stmt { return newResume(s, nil, got(f.Items)) }

func newResume(s statement, name *Name, items []Node) *Resume {
	r := &Resume{statement: s, Name: name}
	for _, item := range items {
		switch item := item.(type) {
		case *Field:
			r.Entries = append(r.Entries, item)
		case Stmt:
			r.Stmts = append(r.Stmts, item)
		}
	}
	return r
}

type testForm struct {
	Name slot[string] `parser:"'test' @@"`
	Body slot[*Block] `parser:"@@"`
}

func (f testForm) build(_ *parser, s statement) Stmt { return &Test{s, got(f.Name), got(f.Body)} }
