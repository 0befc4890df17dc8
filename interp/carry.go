package interp

import (
	"slices"

	"mook/interp/internal/types"
	"mook/interp/internal/world"
	"mook/lang"
)

// rebuild lays the world out afresh.
func (s *Session) rebuild(at lang.Node, schema *types.Schema, parts []world.Part) ([]world.Gap, error) {
	for i := range parts {
		parts[i].Unreal = s.checking != nil
	}
	rebuilt, gaps, err := s.world.Rebuild(schema, parts)
	if err != nil {
		return nil, lang.Errorf(at, "this would break the battle: %v, which the rules would no longer allow", err).
			Hintf("change that first")
	}
	s.world = rebuilt
	return gaps, s.spend(at, int64(len(rebuilt.State)))
}

// fillGaps gives fields that have come into force the values that they had before, or else their defaults.
func (s *Session) fillGaps(gaps []world.Gap) error {
	for _, gap := range gaps {
		var inits []world.Init
		for _, field := range gap.Fields {
			inits = append(inits, world.Init{Field: field.Key, Value: s.unpark(gap.Member, field)})
		}
		if _, err := s.fill(gap.Member, inits, true); err != nil {
			return err
		}
		s.noteRolled(gap.Member, slices.DeleteFunc(inits, func(init world.Init) bool { return init.Value != nil }))
	}
	return nil
}

// noteRolled has `fresh` redo those of some defaults that roll dice, or follow from a field that did.
func (s *Session) noteRolled(m *world.Member, defaults []world.Init) {
	kind := s.world.Schema.Kind(m.Type)
	isNew := func(init world.Init) bool {
		return slices.ContainsFunc(defaults, func(d world.Init) bool { return d.Field == init.Field })
	}
	m.Inits = slices.DeleteFunc(slices.Clone(m.Inits), isNew)
	inForce := slices.DeleteFunc(slices.Clone(m.Inits), func(init world.Init) bool { return kind.Field(init.Field) == nil })
	filling, _ := s.now.program.Fill(s.names(), m, append(inForce, defaults...), true) // a mistake is for `fresh` to report
	for _, init := range filling.Rolled {
		if isNew(init) {
			init.Was = s.world.State[m.Ref+kind.Field(init.Field).Offset]
			m.Inits = append(m.Inits, init)
		}
	}
}

// unpark is the value that a field had when its house was last on, or nil if it has none that still fits.
func (s *Session) unpark(m *world.Member, field *types.Field) lang.Expr {
	text, ok := m.Parked[field.Key]
	if !ok {
		return nil
	}
	value, err := lang.ParseExpr(&lang.File{Name: m.Name, Text: text})
	if err != nil {
		return nil
	}
	if _, errs := s.now.program.ValueAs(s.world.Cast, value, field.Place, field.Name); len(errs) > 0 {
		return nil
	}
	return value
}
