package check

import (
	"slices"

	"mook/interp/internal/house"
	"mook/interp/internal/ir"
	"mook/interp/internal/types"
	"mook/interp/internal/world"
	"mook/lang"
)

// dot checks x.name: a table's row, a row's cell, a field, or a rule of one parameter.
func (s *scope) dot(e *lang.Dot, want types.Type) *ir.Node {
	if table, ok := e.X.(*lang.Name); ok && s.Schema.Options[table.Key] != nil {
		options := s.Schema.Options[table.Key]
		if _, isRow := options.Index[e.Name.Key]; isRow || !s.isShadowed(table) {
			return ir.Constant(types.OptionOf(table.Key), s.row(options, e.Name))
		}
	}
	x := s.value(e.X, types.Void)
	if x.Type.Is(types.Ref) && x.Type.Name != "" {
		return s.field(x, e, want)
	}
	var columns []string
	if x.Type.Is(types.Option) {
		if columns = columnsOf(s.Book.Find(house.Table, x.Type.Name)); len(s.columns[x.Type.Name]) < len(columns) {
			panic(alreadyReported)
		}
		for i, column := range s.columns[x.Type.Name] {
			if lang.Fold(columns[i]) == e.Name.Key {
				return s.invoke(column, []*ir.Node{x}, nil, e, want)
			}
		}
	}
	if r := s.reader(e.Name.Key); r != nil && (len(columns) == 0 || r.params[0].place.Type == x.Type) {
		return s.invoke(r, []*ir.Node{s.convert(x, e.X, r.params[0].place, "what `"+r.name+"` is of")}, nil, e, want)
	}
	err := s.oneOf(e.Name, columns, "`%s` is %s, which has no `%s`", brief(e.X), x.Type.Describe(), e.Name.Text)
	if x.Type.IsList() {
		err.Hintf("go through it with `for`, or count it with `count(%s)`", brief(e.X))
	}
	panic(err)
}

// isShadowed reports whether a name means something nearer than a rule or table.
func (s *scope) isShadowed(name *lang.Name) bool {
	return s.locals[name.Key] != nil || s.own.has(name.Key) || s.byGM && s.names.Find(name.Key) != nil
}

// reader finds a rule that x.name can call.
func (s *scope) reader(key string) *routine {
	if e := s.rule(key); e != nil && e.Sort == house.Rule && s.routines[e].typing == broken {
		panic(alreadyReported)
	} else if e != nil && e.Sort == house.Rule && len(s.routines[e].params) == 1 {
		return s.routines[e]
	}
	return nil
}

// A holder is a kind that answers to a name, with a field or else with a rule.
type holder struct {
	kind  *types.Kind
	field *types.Field
	rule  *routine
}

// holders finds who answers to a name among those whom a record may be. If the
// last holder's kind is the record's own, it answers for all the rest.
func (s *scope) holders(record *ir.Node, key string, rules bool) []holder {
	kind := s.Schema.Kind(record.Type)
	if f := kind.Field(key); f != nil {
		return []holder{{kind: kind, field: f}}
	}
	family := s.Schema.Family(kind)
	if isExact(record) {
		family = family[:1]
	}
	var found []holder
	for _, k := range family {
		if f := k.Field(key); f != nil && f.Owner == k {
			found = append(found, holder{kind: k, field: f})
		}
	}
	if !rules {
		return found
	}
	if r := s.reader(key); r != nil && r.params[0].place.Type.Is(types.Ref) {
		if of := s.Schema.Kind(r.params[0].place.Type); kind.Extends(of) {
			found = append(found, holder{kind: kind, rule: r})
		} else if slices.Contains(family, of) {
			found = append(found, holder{kind: of, rule: r})
		}
	}
	return found
}

// dispatch picks among holders by the record's kind as it runs.
func (s *scope) dispatch(record *ir.Node, e *lang.Dot, holders []holder, use func(holder, *ir.Node) *ir.Node) *ir.Node {
	own := s.Schema.Kind(record.Type)
	if holders[0].kind == own {
		return use(holders[0], record)
	}
	return ir.With(record, func(record *ir.Node) *ir.Node {
		arms := make([]given, len(holders))
		for i, h := range holders {
			arms[i] = given{use(h, record.As(h.kind.Type())), e}
			if _, agree := s.Schema.Common(arms[0].value.Type, arms[i].value.Type); !agree {
				panic(lang.Errorf(e, "`%s` is %s for %s, but %s for %s", e.Name.Text, arms[0].value.Type.Describe(),
					types.A(holders[0].kind.Name), arms[i].value.Type.Describe(), types.A(h.kind.Name)).
					Hintf("say which it is first: `let it: %s = %s`", h.kind.Name, brief(e.X)))
			}
		}
		t := s.unify(arms)
		n := s.failure(e, s.format(written(record), s.text(" has no `"+e.Name.Text+"`")),
			"test for the kind first, as in `if "+brief(e.X)+" is "+holders[0].kind.Name+"`")
		for i, h := range slices.Backward(holders) {
			n = ir.New(ir.If, t, is(record, h.kind), arms[i].value, n)
		}
		return n
	})
}

func (s *scope) field(record *ir.Node, e *lang.Dot, want types.Type) *ir.Node {
	holders := s.holders(record, e.Name.Key, true)
	switch {
	case len(holders) > 0:
	case e.Name.Key == "name":
		return &ir.Node{Op: ir.Format, Type: types.Text, Args: []*ir.Node{record}, N: int64(world.Printed)}
	case e.Name.Key == "title":
		return s.format(record)
	default:
		panic(s.noField(s.Schema.Kind(record.Type), e.Name, true))
	}
	return s.dispatch(record, e, holders, func(h holder, record *ir.Node) *ir.Node {
		if h.rule != nil {
			return s.invoke(h.rule, []*ir.Node{record}, nil, e, want)
		}
		return load(record, h.field, e)
	})
}

// Readable lists what can follow a dot after something of a kind: its fields and its rules.
func (p *Program) Readable(kind *types.Kind) []string {
	names := fieldNames(kind)
	for _, e := range p.Book.All(house.Rule) {
		r := p.routines[e]
		if len(r.params) == 1 && p.Schema.Fits(kind.Type(), r.params[0].place.Type) && (r.result.Type != types.Void || r.typing != settled) {
			names = append(names, r.name)
		}
	}
	return names
}
