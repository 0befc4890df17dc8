package interp

import (
	"slices"

	"mook/interp/internal/check"
	"mook/interp/internal/house"
	"mook/interp/internal/types"
	"mook/interp/internal/world"
	"mook/lang"
)

// A change is declarations that take effect together.
type change struct {
	at      lang.Node
	stack   house.Stack // what the layers go on
	layers  []*house.Layer
	phrases []*lang.Phrase
	keep    func(*world.Member) bool // who is carried over; nil for everyone
}

// declare carries out a GM's definitions and declarations.
func (s *Session) declare(unit []lang.Stmt) error {
	before := s.inForce()
	c := change{at: unit[0], stack: before.Book.Stack}
	for _, stmt := range unit {
		if phrase, ok := stmt.(*lang.Phrase); ok {
			c.phrases = append(c.phrases, phrase)
			continue
		}
		layer := house.NewLayer(stmt)
		if len(layer.Items) == 1 {
			sort, name := house.Defines(layer.Items[0])
			layer.Replaces = name != nil && !addsRows(before.Schema, layer.Items[0]) && before.Book.Find(sort, name.Key) != nil
		}
		c.layers = append(c.layers, layer)
	}
	s.now.declared = true
	if len(c.layers) == 0 {
		newcomers, err := s.reserve(before.Book, c.phrases)
		if err != nil {
			return err
		}
		return s.muster(newcomers)
	}
	if len(unit) == 1 && before.OnlyGains(c.layers[0]) {
		program, errs := before.Extend(c.layers[0], s.ruleNames())
		if len(errs) == 0 {
			s.now.program = program
		}
		return failed(errs)
	}
	if err := s.apply(c); err != nil {
		return blame(err, c.at)
	}
	s.announce(before, c.layers)
	return nil
}

// addsRows reports whether a definition gives a table a new option, whose place it then holds.
func addsRows(schema *types.Schema, item lang.Stmt) bool {
	table, ok := item.(*lang.Table)
	return ok && schema.Options[table.Name.Key] != nil && slices.ContainsFunc(table.Rows, func(row *lang.Row) bool {
		return slices.ContainsFunc(row.Names, func(name *lang.Name) bool {
			_, known := schema.Options[table.Name.Key].Index[name.Key]
			return !known
		})
	})
}

// blame lays the mistakes that a change brings about in a built-in rulebook at the GM's own line.
func blame(err error, at lang.Node) error {
	errs, ok := err.(mistakes)
	if !ok {
		return err
	}
	if own := slices.DeleteFunc(slices.Clone(errs), func(e *lang.Error) bool { return isStock(e.At) }); len(own) > 0 {
		return own
	}
	return lang.Errorf(at, "this would break the rulebook: %s", errs[0].Cause).Note(errs[0].At, "here")
}

// apply checks the rules afresh, and carries the battle over to them.
func (s *Session) apply(c change) error {
	// A variant is checked as if it were on, so that enabling it brings no surprise.
	trial := c.stack.With(c.layers...)
	variants := map[*house.Layer]bool{}
	for _, l := range c.layers {
		if h, ok := l.Source.(*lang.House); ok && h.Variant && !l.Off {
			variants[l] = true
		}
	}
	book, schema, err := plan(trial.Turn(false, func(l *house.Layer) bool { return variants[l] }))
	if err != nil {
		return err
	}
	if c.keep == nil {
		c.keep = func(*world.Member) bool { return true }
	}
	gaps, err := s.rebuild(c.at, schema, s.world.Parts(c.keep))
	if err != nil {
		return err
	}
	newcomers, err := s.reserve(book, c.phrases)
	if err != nil {
		return err
	}
	program, errs := check.Rules(book, schema, s.ruleNames(), s.world.Heap)
	tried := program
	if len(variants) > 0 {
		if len(errs) > 0 {
			return failed(errs)
		}
		if book, schema, err = plan(trial); err != nil {
			return err
		}
		tried, errs = check.Rules(book, schema, s.ruleNames(), s.world.Heap)
	}
	if errs = append(errs, vetLayers(tried, c.layers)...); len(errs) > 0 {
		return failed(errs)
	}
	s.now.program = program
	if err := s.fillGaps(gaps); err != nil {
		return err
	}
	return s.muster(newcomers)
}

func plan(stack house.Stack) (*house.Book, *types.Schema, error) {
	book, errs := stack.Merge()
	if len(errs) > 0 {
		return nil, nil, failed(errs)
	}
	schema, errs := check.Schema(book)
	return book, schema, failed(errs)
}

func (s *Session) ruleNames() ruleNames {
	if s.now.program == nil {
		return ruleNames{Cast: s.world.Cast}
	}
	return ruleNames{s.world.Cast, s.now.program.Mentions}
}

// ruleNames are what rules can name. Someone who has left the field is still
// known to the rules that named them, which fail only if they then run.
type ruleNames struct {
	world.Cast
	departed map[string]*world.Member
}

func (n ruleNames) Find(key string) *world.Member {
	if m := n.Cast.Find(key); m != nil {
		return m
	}
	return n.departed[key]
}

// vetLayers refuses what would otherwise pass silently as a typo.
func vetLayers(program *check.Program, layers []*house.Layer) []*lang.Error {
	var errs []*lang.Error
	for _, layer := range layers {
		if layer.Off {
			continue
		}
		if err := program.Unused(layer); err != nil {
			errs = append(errs, err)
		}
		for _, item := range layer.Items {
			if toggle, ok := item.(*lang.Switch); ok {
				for _, name := range toggle.Names {
					if program.Book.FindSwitchable(name.Key) == nil {
						errs = append(errs, lang.Errorf(name, "a house can switch a trigger or a phase, and there is none named `%s`", name.Text).
							Suggest(name.Text, program.Book.Names(house.Switchable...)))
					}
				}
			}
		}
	}
	return errs
}

// rebind checks the rules again if a name in one of them is no longer what it was.
func (s *Session) rebind(at lang.Node, members ...*world.Member) error {
	p := s.now.program
	if !slices.ContainsFunc(members, func(m *world.Member) bool {
		was := p.Mentions[m.Key]
		return p.Unclaimed[m.Key] || was != nil && (was.Type != m.Type || was.Role != m.Role)
	}) {
		return nil
	}
	program, errs := check.Rules(p.Book, p.Schema, s.ruleNames(), s.world.Heap)
	if len(errs) > 0 {
		return errs[0].Note(at, "this gives a name in that rule another meaning")
	}
	s.now.program = program
	return nil
}
