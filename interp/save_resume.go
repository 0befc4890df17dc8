package interp

import (
	"slices"
	"strconv"

	"mook/engine"
	"mook/engine/dice"
	"mook/interp/internal/check"
	"mook/interp/internal/savefile"
	"mook/interp/internal/world"
	"mook/lang"
	"mook/stdlib"
)

// resume replaces the session with a save.
func (s *Session) resume(stmt *lang.Resume) error {
	save, err := savefile.Open(stmt)
	if err != nil {
		return err
	}
	// Reading a save does nothing outside the session, so a checkup can do it in earnest.
	defer func(c *checkup, muted bool, p *supply) { s.checking, s.out.muted, s.supply = c, muted, p }(s.checking, s.out.muted, s.supply)
	s.checking, s.out.muted, s.supply = nil, true, nil
	s.clear()
	cup := s.readCup(save)
	s.now.dice.rand = cup.rand // for the default of a field that the save lacks
	present, err := s.readMoment(save, nil)
	if err != nil {
		return err
	}
	now := s.capture()
	if section := save.Inner("opening"); section != nil {
		if _, err := s.readMoment(section, present); err != nil {
			return err
		}
		now.opening = new(s.capture())
		if err := section.Close(); err != nil {
			return err
		}
	}
	now.dice, now.title = cup, savefile.Read(save, "title", savefile.Text)
	now.declared = !savefile.Read(save, "blank", savefile.Flag)
	for _, path := range savefile.Read(save, "used", savefile.ListOf(savefile.Text)) {
		now.used = &usedFile{cleanPath(path), now.used}
	}
	s.restore(now)
	return save.Close()
}

func (s *Session) readCup(save *savefile.Section) cup {
	c := cup{seed: savefile.Need(save, "seed", savefile.Whole), rand: savefile.Need(save, "generator", readGenerator)}
	if seed := s.options.Seed; seed != nil && *seed != c.seed {
		c.seed, c.rand = *seed, dice.NewRand(*seed)
	}
	c.ask = savefile.Read(save, "ask", func(e lang.Expr) (bool, error) {
		if side, ok := e.(*lang.Name); ok {
			c.askOf = side.Key
			return true, nil
		}
		return savefile.Flag(e)
	})
	return c
}

func readGenerator(e lang.Expr) (dice.Rand, error) {
	digits, _ := savefile.Text(e)
	state, err := strconv.ParseUint(digits, 16, 64)
	if err != nil {
		return dice.Rand{}, lang.Errorf(e, "the generator's position must be up to 16 hexadecimal digits, in quotes")
	}
	return dice.Rand{State: state}, nil
}

// readMoment makes a section the present. The opening has the save's own field
// as its base, and keeps the rules in force unless it has others.
func (s *Session) readMoment(section *savefile.Section, base *savefile.Field) (*savefile.Field, error) {
	rules, program := section.Take("rules"), s.now.program
	if rules == nil && base == nil {
		return nil, lang.Errorf(section, "this save has no `rules`")
	}
	if rules != nil {
		var err error
		if program, err = s.readRules(rules); err != nil {
			return nil, err
		}
	}
	field, err := savefile.ReadField(section, program.Book, program.Schema, s.world.Heap, base)
	if err != nil {
		return nil, err
	}
	s.world = field.World
	lacking, err := s.readStock(section, program)
	if err != nil {
		return nil, err
	}
	if rules != nil {
		names := ruleNames{s.world.Cast, field.Departed}
		checked, errs := check.Rules(program.Book, program.Schema, names, s.world.Heap)
		if len(errs) > 0 {
			return nil, failed(errs)
		}
		s.now.program = checked
	}
	if err := s.enlistAll(field.Gaps, lacking); err != nil {
		return nil, err
	}
	s.now.story, err = readStory(section.Take("story"))
	return field, err
}

// readRules gives a book and its schema, which are not yet checked.
func (s *Session) readRules(rules *lang.Resume) (*check.Program, error) {
	name, header, body, err := savefile.Rulebook(rules)
	switch {
	case err != nil:
	case name != nil && !isRulebook(name):
		err = lang.Errorf(name, "this save needs the rulebook `%s`, which this mook does not have", name.Text).Suggest(name.Text, stdlib.Names())
	case name != nil:
		header, body, err = stockText(name.Key)
	case isRulebook(header.Name):
		err = lang.Errorf(header.Name, "there is already a rulebook `%s`", header.Name.Text).Hintf("give this one another name")
	}
	if err != nil {
		return nil, err
	}
	s.now.rulebook = header.Name.Key
	start, err := founding(header, body, rules)
	if err != nil {
		return nil, err
	}
	stack, err := savefile.Houses(rules, start.layers)
	if err != nil {
		return nil, err
	}
	book, schema, err := plan(stack)
	return &check.Program{Book: book, Schema: schema}, err
}

// readStock marks the things that come with the rulebook, and reserves any that the save lacks.
func (s *Session) readStock(at lang.Node, program *check.Program) ([]*newcomer, error) {
	header, body := &lang.Rulebook{}, []lang.Stmt(nil)
	if slices.Contains(stdlib.Names(), s.now.rulebook) {
		header, body, _ = stockText(s.now.rulebook) // it has been read before
	}
	start, _ := founding(header, body, at)
	var lacking []*lang.Phrase
	for _, phrase := range start.phrases {
		switch m, kind := s.world.Cast.Find(phrase.Word.Key), phrase.Subject.(*lang.Name); {
		case m == nil:
			lacking = append(lacking, phrase)
		case m.Type.Name != kind.Key || m.Role == world.Value || (m.Role == world.Template) != phrase.Template:
			return nil, lang.Errorf(m.At, "`%s` is the name of the rulebook's own %s", m.Name, kind.Text)
		default:
			m.Stock, m.At = true, phrase.Word.Span()
		}
	}
	return s.reserve(program.Book, lacking)
}

// enlistAll supplies what a later rulebook has and the save lacks, and has the engine count everyone.
func (s *Session) enlistAll(gaps []world.Gap, lacking []*newcomer) error {
	if err := s.muster(lacking); err != nil {
		return err
	}
	for _, gap := range gaps {
		for _, field := range gap.Fields {
			value, err := s.run(s.now.program.Default(gap.Member, field))
			if err != nil {
				return err
			}
			s.world.State[gap.Member.Ref+field.Offset] = value
		}
	}
	count := 0
	for m := range s.world.Combatants() {
		switch count++; {
		case count > maxCombatants:
			return lang.Errorf(m.At, "this passes the limit of 10,000 combatants")
		case s.world.State[m.Ref+engine.SideCell] == 0:
			return lang.Errorf(m.At, "a combatant must have a side, and this one's is none")
		case !slices.ContainsFunc(lacking, func(n *newcomer) bool { return n.member == m }):
			s.world.State.Enlist(m.Ref)
		}
	}
	return nil
}
