package interp

import (
	"slices"

	"mook/engine"
	"mook/interp/internal/world"
	"mook/lang"
)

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
