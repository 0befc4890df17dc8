package interp

import (
	"cmp"
	"slices"
	"strconv"

	"mook/engine"
	"mook/interp/internal/check"
	"mook/interp/internal/house"
	"mook/interp/internal/world"
	"mook/lang"
)

const maxCombatants = 10_000

// A newcomer has a name and a record, but no fields yet. Members who are
// declared together get their names first, so that they can refer to one another.
type newcomer struct {
	check.Declaration
	member          *world.Member
	begun, mustered bool
}

func (s *Session) reserve(book *house.Book, phrases []*lang.Phrase) ([]*newcomer, error) {
	var newcomers []*newcomer
	for _, phrase := range phrases {
		d, errs := check.ReadDeclaration(book, s.world.Schema, phrase)
		if len(errs) > 0 {
			return nil, failed(errs)
		}
		if err := cmp.Or(s.vetCrowd(d), s.payFor(d)); err != nil {
			return nil, err
		}
		for i := min(1, d.Copies); i <= d.Copies; i++ {
			m := &world.Member{
				Name: phrase.Word.Text, Key: phrase.Word.Key, Title: d.Title,
				Type: d.Kind.Type(), At: phrase.Word.Span(), Stock: isStock(phrase.Span()),
			}
			if number := strconv.Itoa(i); i > 0 {
				m.Name, m.Key = m.Name+number, m.Key+number
				if m.Title != "" {
					m.Title += " " + number
				}
			}
			if i == 1 && m.Key == "d1" {
				return nil, lang.Errorf(phrase.Word, "the first copy would be `%s`, which is a die", m.Name).Hintf("pick a longer name")
			}
			if phrase.Template {
				m.Role = world.Template
			}
			if err := s.vetNewName(m); err != nil {
				return nil, err
			}
			s.world.Add(m)
			newcomers = append(newcomers, &newcomer{Declaration: d, member: m})
		}
	}
	return newcomers, nil
}

func (s *Session) vetCrowd(d check.Declaration) error {
	room := maxCombatants - max(1, d.Copies)
	if members := s.world.Cast.Members(); len(members) > room && !d.Phrase.Template {
		for _, m := range members {
			if m.Role == world.Thing && !m.Stock {
				room--
			}
		}
	}
	if room < 0 {
		return lang.Errorf(d.Phrase, "this passes the limit of 10,000 combatants").
			Hintf("a kind with a `count` is one combatant, however many it holds")
	}
	return nil
}

func (s *Session) vetNewName(m *world.Member) error {
	old := s.world.Cast.Find(m.Key)
	if old == nil {
		return nil
	}
	err := lang.Errorf(m.At, "the name `%s` is taken", m.Name)
	switch {
	case old.Stock:
		return err.Hintf("every %s battle has %s of that name; pick another", s.now.rulebook, old.Type.Describe())
	case old.Name != m.Name:
		err.Hintf("letter case does not matter, so this is `%s` again", old.Name)
	case old.Role == world.Thing && m.Role == world.Thing:
		err.Hintf("to change a field, write `%s.FIELD = …`; to start again, `remove %[1]s` first", old.Name)
	}
	return err.Note(old.At, "it was first declared here")
}

// muster gives newcomers their fields, in order, except that one who is copied or read goes first.
func (s *Session) muster(newcomers []*newcomer) error {
	byName := make(map[string]*newcomer, len(newcomers))
	for _, n := range newcomers {
		byName[n.member.Key] = n
	}
	var visit func(n *newcomer) error
	visit = func(n *newcomer) error {
		if n.begun {
			return nil
		}
		n.begun = true
		for _, name := range s.readBy(n) {
			if other := byName[name.Key]; other != nil {
				if err := visit(other); err != nil {
					return err
				}
				if !other.mustered {
					return lang.Errorf(name, "`%s` is needed here before its own declaration is finished", name.Text).
						Hintf("declare it first, and set this afterwards")
				}
			}
		}
		n.mustered = true
		if err := s.rebind(n.Phrase, n.member); err != nil {
			return err
		}
		return s.equip(n)
	}
	for _, n := range newcomers {
		err := visit(n)
		if err != nil && s.checking != nil { // it stays, with no side, so that its later uses are checked too
			s.checking.fickle, err = true, s.note(nil, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readBy lists the names whose fields a declaration needs. Merely pointing at someone needs none.
func (s *Session) readBy(n *newcomer) []*lang.Name {
	var names []*lang.Name
	if n.Like != nil {
		names = append(names, n.Like)
	}
	if n.Phrase.Braces == nil || n.Phrase.Template {
		return names
	}
	lang.Walk(n.Phrase.Braces, func(node lang.Node) bool {
		var read []lang.Expr
		switch node := node.(type) {
		case *lang.Dot:
			read = []lang.Expr{node.X}
		case *lang.Call:
			read = node.Args
		}
		for _, e := range read {
			if name, ok := e.(*lang.Name); ok {
				names = append(names, name)
			}
		}
		return true
	})
	return names
}

// equip finishes a member, who is still new enough to be changed.
func (s *Session) equip(n *newcomer) error {
	m, program := n.member, s.now.program
	given, errs := program.Inits(s.names(), n.Kind, n.Phrase.Braces)
	inherited, isCopy, err := s.inherit(n)
	if err != nil {
		errs = append([]*lang.Error{err}, errs...)
	}
	inherited = slices.DeleteFunc(inherited, func(old world.Init) bool {
		return slices.ContainsFunc(given, func(init world.Init) bool { return init.Field == old.Field })
	})
	given = append(inherited, given...)
	if m.Role == world.Template || len(errs) > 0 {
		_, more := program.Fill(s.names(), m, given, false)
		m.Inits = given
		return failed(append(errs, more...))
	}
	var failure error
	if m.Inits, failure = s.fill(m, program.WithDefaults(n.Kind, given, isCopy), false); failure != nil {
		return failure
	}
	if s.world.IsCombatant(m) {
		if s.world.State[m.Ref+engine.SideCell] == 0 {
			if s.checking != nil {
				return nil
			}
			return lang.Errorf(n.Phrase, "a combatant must have a side, and this one's is none")
		}
		s.world.State.Enlist(m.Ref)
	}
	return nil
}

// inherit takes what a newcomer gets from the one that it is like: a template's
// fields as they are written, or another's as they stand.
func (s *Session) inherit(n *newcomer) (inits []world.Init, isCopy bool, err *lang.Error) {
	if n.Like == nil {
		return nil, false, nil
	}
	model := s.world.Cast.Find(n.Like.Key)
	if model == nil || model.Role == world.Value {
		return nil, false, s.nobodyNamed(n.Like)
	}
	kind := s.world.Schema.Kind(model.Type)
	if !kind.Extends(n.Kind) && !n.Kind.Extends(kind) {
		return nil, false, lang.Errorf(n.Like, "`%s` is %s, so %s cannot be like it", model.Name, model.Type.Describe(), n.Kind.Type().Describe())
	}
	shared := func(key string) bool { return n.Kind.Field(key) != nil }
	if model.Role == world.Template {
		return slices.DeleteFunc(slices.Clone(model.Inits), func(init world.Init) bool { return !shared(init.Field) }), false, nil
	}
	n.member.Parked = model.Parked
	for _, f := range n.Kind.Fields {
		switch value := s.world.State[model.Ref:]; {
		case kind.Field(f.Key) == nil:
			inits = append(inits, world.Init{Field: f.Key})
		case n.member.Role == world.Thing:
			s.world.State[n.member.Ref+f.Offset] = value[f.Offset]
		case s.checking == nil:
			written, _ := lang.ParseExpr(&lang.File{Name: model.Name, Text: s.world.Format(value[f.Offset], f.Type, world.Written)})
			inits = append(inits, world.Init{Field: f.Key, Value: written})
		}
	}
	return inits, true, nil
}

// fill sets fields, and gives those that came from dice.
func (s *Session) fill(m *world.Member, inits []world.Init, enlisted bool) ([]world.Init, error) {
	program := s.now.program
	filling, errs := program.Fill(s.names(), m, inits, enlisted)
	if len(errs) > 0 {
		return nil, failed(errs)
	}
	if s.checking != nil { // only the side is worked out, since it decides who stays for the next battle
		side := slices.DeleteFunc(slices.Clone(inits), func(init world.Init) bool { return init.Field != "side" })
		filling, _ = program.Fill(s.names(), m, side, false)
		s.checking.attempt(s, filling.Rule)
		return nil, nil
	}
	if _, err := s.run(filling.Rule); err != nil {
		return nil, err
	}
	kind, told := s.world.Schema.Kind(m.Type), ""
	for i, init := range filling.Rolled {
		f := kind.Field(init.Field)
		filling.Rolled[i].Was = s.world.State[m.Ref+f.Offset]
		told += ", " + f.Name + " " + s.world.Format(filling.Rolled[i].Was, f.Type, world.Spoken)
	}
	if told != "" {
		s.out.Say(m.Display() + ":" + told[1:] + ".")
	}
	return filling.Rolled, nil
}

func (s *Session) nobodyNamed(name *lang.Name) *lang.Error {
	var names []string
	for _, m := range s.world.Cast.Members() {
		names = append(names, m.Name)
	}
	return lang.Errorf(name, "nobody is named `%s`", name.Text).Suggest(name.Text, names)
}
