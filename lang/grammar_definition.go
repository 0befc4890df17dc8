package lang

type ruleForm struct {
	Name   slot[*Name]    `parser:"'rule' @@"`
	Params slot[[]*Param] `parser:"@@?"`
	Type   slot[*Type]    `parser:"(':' @@)?"`
	Value  Expr           `parser:"( '=' @@"`
	Body   slot[*Block]   `parser:"| @@ )"`
}

func (f ruleForm) build(_ *parser, s statement) Stmt {
	return &Rule{s, got(f.Name), got(f.Params), got(f.Type), f.Value, got(f.Body)}
}

type tableForm struct {
	Name   slot[*Name]    `parser:"'table' @@"`
	Params slot[[]*Param] `parser:"@@?"`
	Type   slot[*Type]    `parser:"(':' @@)?"`
	Rows   slot[[]*Row]   `parser:"@@"`
}

func (f tableForm) build(_ *parser, s statement) Stmt {
	return &Table{s, got(f.Name), got(f.Params), got(f.Type), got(f.Rows)}
}

type kindForm struct {
	Name   slot[*Name]       `parser:"'kind' @@"`
	Parent slot[*Name]       `parser:"('extends' @@)?"`
	Fields slot[[]*FieldDef] `parser:"@@?"`
}

func (f kindForm) build(_ *parser, s statement) Stmt {
	return &Kind{s, got(f.Name), got(f.Parent), got(f.Fields)}
}

type eventForm struct {
	Name   slot[*Name]    `parser:"'event' @@"`
	Params slot[[]*Param] `parser:"@@?"`
}

func (f eventForm) build(_ *parser, s statement) Stmt { return &Event{s, got(f.Name), got(f.Params)} }

type triggerForm struct {
	Name   slot[*Name]    `parser:"'trigger' @@"`
	Event  slot[*Name]    `parser:"'on' @@"`
	Params slot[[]*Param] `parser:"@@?"`
	If     Expr           `parser:"('if' @@)?"`
	Body   slot[*Block]   `parser:"@@"`
}

func (f triggerForm) build(_ *parser, s statement) Stmt {
	return &Trigger{s, got(f.Name), got(f.Event), got(f.Params), f.If, got(f.Body)}
}

type orderForm struct {
	Name   slot[*Name]    `parser:"'order' @@"`
	Params slot[[]*Param] `parser:"@@?"`
	Body   slot[*Block]   `parser:"@@"`
}

func (f orderForm) build(_ *parser, s statement) Stmt {
	return &Order{s, got(f.Name), got(f.Params), got(f.Body)}
}

type phaseForm struct {
	Name   slot[*Name]  `parser:"'phase' @@"`
	Place  string       `parser:"( @('first' | 'last') | @('before' | 'after')"`
	Anchor slot[*Name]  `parser:"@@ )?"`
	Loop   slot[*Loop]  `parser:"( @@"`
	If     Expr         `parser:"| 'if' @@ )?"`
	Body   slot[*Block] `parser:"@@?"`
}

func (f phaseForm) build(p *parser, s statement) Stmt {
	if f.Body == nil && (f.Place == "" || f.Loop != nil || f.If != nil) {
		p.fail(p.unexpected(anOpenBrace, ""))
	}
	return &Phase{s, got(f.Name), f.Place, got(f.Anchor), got(f.Loop), f.If, got(f.Body)}
}

type checkForm struct {
	Name slot[*Name]  `parser:"'check' @@"`
	Loop slot[*Loop]  `parser:"@@"`
	Body slot[*Block] `parser:"@@"`
}

func (f checkForm) build(_ *parser, s statement) Stmt {
	return &Check{s, got(f.Name), got(f.Loop), got(f.Body)}
}

// A variable is one name between round brackets.
type variable struct{ name *Name }

type columnsForm struct {
	Details bool           `parser:"('columns' | @'details')"`
	Kind    slot[*Name]    `parser:"@@"`
	Var     slot[variable] `parser:"@@"`
	Cells   slot[[]*Field] `parser:"@@"`
}

func (f columnsForm) build(_ *parser, s statement) Stmt {
	return &Columns{s, f.Details, got(f.Kind), got(f.Var).name, got(f.Cells)}
}

type houseForm struct {
	Item    slot[Stmt]   `parser:"  (?= 'house' (?! Word (Text | TextHead | '{'))) 'house' @@"`
	Variant bool         `parser:"| ('house' | @'variant')"`
	Name    slot[*Name]  `parser:"  @@"`
	Title   slot[string] `parser:"  @@?"`
	Items   slot[[]Stmt] `parser:"  @@"`
}

func (f houseForm) build(_ *parser, s statement) Stmt {
	if f.Item != nil {
		return &House{statement: s, Items: []Stmt{got(f.Item)}}
	}
	return &House{s, f.Variant, got(f.Name), got(f.Title), got(f.Items)}
}

type switchForm struct {
	On    bool          `parser:"(@'enable' | 'disable')"`
	Names slot[[]*Name] `parser:"@@"`
}

func (f switchForm) build(_ *parser, s statement) Stmt { return &Switch{s, f.On, got(f.Names)} }

type rulebookForm struct {
	Name  slot[*Name]  `parser:"'rulebook' @@"`
	Title slot[string] `parser:"@@?"`
}

func (f rulebookForm) build(_ *parser, s statement) Stmt {
	return &Rulebook{s, got(f.Name), got(f.Title)}
}
