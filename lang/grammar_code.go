package lang

type letForm struct {
	Name  slot[*Name] `parser:"'let' @@"`
	Type  slot[*Type] `parser:"(':' @@)?"`
	Value Expr        `parser:"'=' @@"`
}

func (f letForm) build(_ *parser, s statement) Stmt {
	return &Let{s, got(f.Name), got(f.Type), f.Value}
}

type forForm struct {
	Loop slot[*Loop]  `parser:"@@"`
	Body slot[*Block] `parser:"@@"`
}

func (f forForm) build(_ *parser, s statement) Stmt { return &For{s, got(f.Loop), got(f.Body)} }

type whileForm struct {
	Cond Expr         `parser:"'while' @@"`
	Body slot[*Block] `parser:"@@"`
}

func (f whileForm) build(_ *parser, s statement) Stmt { return &While{s, f.Cond, got(f.Body)} }

type jumpForm struct {
	Word  string `parser:"@('break' | 'continue') | @'return'"`
	Value Expr   `parser:"@@?"`
}

func (f jumpForm) build(_ *parser, s statement) Stmt { return &Jump{s, f.Word, f.Value} }

type tellForm struct {
	Values slot[[]Expr] `parser:"'print' @@? | ('say' | 'refuse') @@"`
}

func (f tellForm) build(_ *parser, s statement) Stmt { return &Tell{s, s.keyword(), got(f.Values)} }

type expectForm struct {
	Cond Expr `parser:"'expect' @@"`
}

func (f expectForm) build(_ *parser, s statement) Stmt { return &Expect{s, f.Cond} }

// arguments are values between round brackets.
type arguments []Expr

type fireForm struct {
	Event slot[*Name]     `parser:"'fire' @@"`
	Args  slot[arguments] `parser:"@@?"`
}

func (f fireForm) build(_ *parser, s statement) Stmt { return &Fire{s, got(f.Event), got(f.Args)} }

type endForm struct {
	Winner Expr `parser:"'end' 'battle' ('drawn' | 'won' 'by' @@)"`
}

func (f endForm) build(_ *parser, s statement) Stmt { return &EndBattle{s, f.Winner} }

type templateForm struct {
	Phrase slot[*Phrase] `parser:"'template' @@"`
}

func (p *parser) template() *Phrase {
	first := p.tok()
	return p.phrase(first, p.name(), true)
}

func (f templateForm) build(_ *parser, s statement) Stmt {
	ph := got(f.Phrase)
	ph.statement, ph.Template = s, true
	return ph
}
