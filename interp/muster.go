package interp

import (
	"cmp"
	"strconv"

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

func (s *Session) nobodyNamed(name *lang.Name) *lang.Error {
	var names []string
	for _, m := range s.world.Cast.Members() {
		names = append(names, m.Name)
	}
	return lang.Errorf(name, "nobody is named `%s`", name.Text).Suggest(name.Text, names)
}
